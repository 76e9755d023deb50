#pragma once

#include <devs/model_file.hpp>
#include <rt/cli/program.hpp>
#include <rt/executor_options.hpp>

namespace rt::cli {

/// What every command that runs a model takes.
struct RunArguments {
    std::vector<std::string> overrides;
    std::uint64_t seed = 0;
    std::string trace;
    std::vector<std::string> trace_only;
    std::string record;
    /// Files that the run reads besides the model's own, which neither the trace nor the recording may overwrite.
    std::vector<std::string> other_inputs;
    /// Kept in the recording, for a program that generates its model and must do so again for a replay.
    std::map<std::string, std::string> notes;

    /// Then the command should print nothing else there.
    bool takes_standard_output() const { return trace == "-" || record == "-"; }
};

/// --set
void add_set_option(Command& command, std::vector<std::string>& overrides);
/// --trace and --trace-only
void add_trace_options(Command& command, RunArguments& arguments);
/// Those, --seed and --record.
void add_run_options(Command& command, RunArguments& arguments);

/// Throws `devs::ModelError` if `path`, which `option` is about to write, is one of `inputs`, where - is standard
/// input.
void refuse_to_overwrite(std::string_view option, const std::string& path, const std::vector<std::string>& inputs);

/// The trace and the recording of one run, as far as the arguments ask for them. Make it before the executor or the
/// root, which it must outlive.
class RunFiles {
public:
    /// `model` was built from `file`, which was loaded with `arguments.overrides`.
    RunFiles(RunArguments arguments, devs::ModelFile file, devs::Model& model);
    ~RunFiles();

    /// Opens the files, and adds them and the seed to options that are otherwise complete.
    void attach(devs::Options& options);
    void attach(ExecutorOptions& options);

    /// In virtual time, before waiting for input: has what has happened so far written.
    void flush();
    /// A signal has stopped the run, so `close` does not wait for a reader that has stopped reading.
    void hurry();

    /// Calls `run`, which makes the executor or the root and runs it, and then closes the files. If it throws, the
    /// recording keeps the failure.
    void during(const std::function<void()>& run);
    /// For a run that cannot be wrapped so: call it at the end, with the error if there is one. A write that failed
    /// throws.
    void close(const std::exception_ptr& error = nullptr);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace rt::cli
