#pragma once

#include <rt/cli/run_files.hpp>
#include <rt/recording/header.hpp>

namespace rt::cli {

/// What `replay` takes besides the model.
struct ReplayArguments {
    std::string recording;
    /// Only the trace's options count: the recording has the seed and the overrides.
    RunArguments run;
    bool keep_hierarchy = false;
    bool quiet = false;
    bool force = false;
    /// Also gets each output, for a program that does more with them than print.
    std::function<void(const devs::Port&, devs::Slot)> on_output;
};

/// --keep-hierarchy, --quiet and --force. The recording and `add_trace_options` are the caller's to declare.
void add_replay_options(Command& command, ReplayArguments& arguments);

/// Does what `replay MODEL RECORDING` does, with the model that `load` reads or generates. It is to apply the header's
/// `overrides`.
void replay_recording(const ReplayArguments& arguments,
                      const std::function<devs::LoadedModel(const RecordingHeader&)>& load);
void replay_recording(const ReplayArguments& arguments, const std::string& model_file, const devs::Registry& registry);

}  // namespace rt::cli
