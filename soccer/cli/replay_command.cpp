#include <devs/error.hpp>
#include <rt/cli/replay.hpp>
#include <rt/profile.hpp>
#include <soccer/agent/agent.hpp>
#include <soccer/cli/commands.hpp>
#include <soccer/client/team.hpp>
#include <soccer/replay/accuracy.hpp>
#include <soccer/replay/replay.hpp>

#include <fmt/format.h>

namespace soccer {
namespace {

struct ReplayCall : rt::cli::ReplayArguments {
    std::string file;  ///< A capture, or the model of the recording.
    std::optional<std::string> agent;
    std::optional<std::string> truth;
};

std::string time_report(const rt::Profile& times, int cycles) {
    std::string text = "Processor time in microseconds a cycle\n";
    const auto row = [&](std::string_view name, devs::Duration spent) {
        text += fmt::format("  {:<24}{:>9.2f}\n", name,
                            std::chrono::duration<double, std::micro>{spent}.count() / std::max(cycles, 1));
    };
    for (const rt::Profile::Component& component : times.components()) row(component.path, component.spent);
    row("all", times.in_models());
    return text;
}

void replay_capture_file(ReplayCall arguments, const devs::Registry& registry) {
    const devs::LoadedModel agent =
        devs::load_model(arguments.agent.value_or(default_agent), registry, arguments.run.overrides);
    const std::vector<CaptureLine> capture = read_capture(arguments.file);
    const auto truths = arguments.truth ? std::optional<TruthFile>{*arguments.truth} : std::nullopt;

    rt::Profile times;
    devs::Options options{.keep_hierarchy = arguments.keep_hierarchy};
    arguments.run.other_inputs = {arguments.file, arguments.truth.value_or(arguments.file)};
    if (arguments.truth) options.observers.push_back(&times);
    rt::cli::RunFiles files{arguments.run, agent.file, *agent.model};
    files.attach(options);

    Accuracy accuracy;
    Traffic traffic;
    int cycles = 0;
    const auto on_cycle = [&](const ReplayedCycle& cycle) {
        ++cycles;
        if (!arguments.quiet) fmt::print("{}\n", to_json_line(cycle));
        if (const auto truth = truths ? truths->at(cycle) : std::nullopt) accuracy.add(cycle, *truth);
    };
    files.during([&] { traffic = replay_capture(agent, capture, on_cycle, options); });

    std::fflush(stdout);
    if (arguments.truth || traffic.skipped() > 0)
        fmt::print(stderr, "{} cycles; {}\n", cycles, describe_skipped(traffic));
    if (cycles == 0) rt::cli::warn(arguments.file + " has no sense_body from the server, and so no cycle");
    if (arguments.truth && accuracy.cycles == 0) rt::cli::warn(*arguments.truth + " has none of the capture's cycles");
    if (arguments.truth) fmt::print(stderr, "{}{}", accuracy.report(), time_report(times, cycles));
}

void replay_recorded_run(const ReplayCall& arguments, const devs::Registry& registry) {
    if (arguments.agent || arguments.truth || !arguments.run.overrides.empty() || arguments.run.seed != 0)
        throw devs::ModelError{
            "--agent, --truth, --set and --seed are for a capture; a recording has its own settings"};
    rt::cli::replay_recording(arguments, [&](const rt::RecordingHeader& header) {
        auto team = load_recorded_team(header, arguments.file, registry);
        return team ? std::move(*team) : devs::load_model(arguments.file, registry, header.overrides);
    });
}

}  // namespace

void add_replay_command(rt::cli::Program& program, const devs::Registry& registry) {
    rt::cli::Command& command = program.command("replay", "Feeds a capture to the agent, or repeats a recorded run");
    auto& arguments = command.keep<ReplayCall>();
    command.argument("FILE", arguments.file,
                     "One player's capture; or, before a recording, its model: for a team, the agent's file");
    command.argument("RECORDING", arguments.recording, "From --record").require(false);
    command.option("--agent", "FILE", arguments.agent, "The agent's model file (default soccer/agent.json, built in)");
    command.option("--truth", "FILE", arguments.truth,
                   "A table or a game log: reports the errors against it, and each component's time");
    rt::cli::add_set_option(command, arguments.run.overrides);
    command.option("--seed", "N", arguments.run.seed, "Seeds every random stream (default 0)");
    rt::cli::add_trace_options(command, arguments.run);
    rt::cli::add_replay_options(command, arguments);
    command.action([&arguments, &registry] {
        arguments.recording.empty() ? replay_capture_file(arguments, registry)
                                    : replay_recorded_run(arguments, registry);
    });
}

}  // namespace soccer
