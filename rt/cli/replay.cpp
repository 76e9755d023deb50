#include <rt/cli/commands.hpp>
#include <rt/cli/node_flags.hpp>
#include <rt/cli/printer.hpp>
#include <rt/cli/replay.hpp>
#include <rt/nodes/share.hpp>
#include <rt/platform/stop_signals.hpp>
#include <rt/recording/replay.hpp>

#include <fmt/format.h>

namespace rt::cli {
namespace {

void check_recorded_model(const RecordingHeader& header, const devs::ModelFile& file,
                          const ReplayArguments& arguments) {
    // A recording that the library made of a model in C++ may have no fingerprint.
    if (header.fingerprint.empty() || header.fingerprint == file.fingerprint()) return;
    const std::string finding = fmt::format(
        "{} is not the model that {} was recorded from ({}): its components, parameters or couplings differ",
        file.name(), arguments.recording, header.model);
    if (!arguments.force)
        throw devs::ModelError{finding + "\nWith --force, it is replayed for as long as it behaves the same."};
    warn(finding);
}

void report_replay_ending(const ReplayResult& result, const std::string& recording) {
    const std::string time = devs::format_seconds(result.time);
    if (result.ending == ReplayResult::Ending::cut_short) {
        warn(
            fmt::format("{} is cut short, as when a run is killed: it was replayed up to its last whole entry, at {} s",
                        recording, time));
    } else if (result.ending == ReplayResult::Ending::stopped) {
        throw devs::RunError{fmt::format("stopped by {} at {} s, before the end of the recording",
                                         platform::signal_name(platform::StopSignals::received()), time)};
    }
}

}  // namespace

void add_replay_options(Command& command, ReplayArguments& arguments) {
    command.flag("--keep-hierarchy", arguments.keep_hierarchy, "Gives every coupled model a coordinator of its own");
    command.flag("--quiet", arguments.quiet, "Prints no outputs");
    command.flag("--force", arguments.force, "Replays even if the model is not the one recorded");
}

void replay_recording(const ReplayArguments& arguments,
                      const std::function<devs::LoadedModel(const RecordingHeader&)>& load) {
    Recording recording{arguments.recording};
    devs::LoadedModel loaded = load(recording.header());
    check_recorded_model(recording.header(), loaded.file, arguments);
    const auto& notes = recording.header().notes;
    if (const auto node = notes.find(recorded_node); node != notes.end()) nodes::take_share(loaded, node->second);

    Printer printer{loaded, arguments.quiet || arguments.run.takes_standard_output(), WhenFull::wait};
    RunFiles files{
        {.trace = arguments.run.trace, .trace_only = arguments.run.trace_only, .other_inputs = {arguments.recording}},
        loaded.file,
        *loaded.model};
    ReplayOptions options{.run = {.keep_hierarchy = arguments.keep_hierarchy},
                          .on_output =
                              [&](Time time, const devs::Port& port, devs::Slot message) {
                                  printer.print(time, port, message);
                                  if (arguments.on_output) arguments.on_output(port, message);
                              },
                          .stop =
                              [&] {
                                  printer.out().flush_if_idle();
                                  return platform::StopSignals::received() != 0;
                              }};
    files.attach(options.run);

    const platform::StopSignals signals;
    ReplayResult result{};
    printer.during(
        [&] { files.during([&] { result = replay(recording, *loaded.model, loaded.file.registry(), options); }); });
    report_replay_ending(result, arguments.recording);
}

void replay_recording(const ReplayArguments& arguments, const std::string& model_file, const devs::Registry& registry) {
    replay_recording(arguments, [&](const RecordingHeader& header) {
        try {
            return devs::load_model(model_file, registry, header.overrides);
        } catch (const devs::ModelError& error) {
            if (header.overrides.empty()) throw;
            throw devs::ModelError{fmt::format("{}\nEach --set is that of {}, which was recorded from {}.",
                                               error.what(), arguments.recording, header.model)};
        }
    });
}

void add_replay(Program& program, const devs::Registry& registry) {
    Command& command =
        program.command("replay", "Repeats a recorded run in virtual time, with the same output and trace");
    auto& model = command.keep<std::string>();
    auto& arguments = command.keep<ReplayArguments>();
    command.argument("MODEL", model, "The model file");
    command.argument("RECORDING", arguments.recording, "From --record; - is standard input");
    add_trace_options(command, arguments.run);
    add_replay_options(command, arguments);
    command.action([&model, &arguments, &registry] { replay_recording(arguments, model, registry); });
}

}  // namespace rt::cli
