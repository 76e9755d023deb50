#include <rt/cli/run_files.hpp>
#include <rt/profile.hpp>
#include <soccer/agent/agent.hpp>
#include <soccer/cli/commands.hpp>
#include <soccer/replay/accuracy.hpp>
#include <soccer/replay/replay.hpp>

#include <fmt/core.h>

namespace soccer {
namespace {

struct CaptureArguments {
    std::string capture;
    std::string agent = default_agent;
    std::optional<std::filesystem::path> truth;
    rt::cli::RunArguments run;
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

void replay_capture_file(const CaptureArguments& arguments, const devs::Registry& registry) {
    const devs::LoadedModel agent = devs::load_model(arguments.agent, registry, arguments.run.overrides);
    const std::vector<CaptureLine> capture = read_capture(arguments.capture);
    const auto truths = arguments.truth ? std::optional<TruthFile>{*arguments.truth} : std::nullopt;

    rt::Profile times;
    devs::Options options;
    if (arguments.truth) options.observers.push_back(&times);
    rt::cli::RunFiles files{arguments.run, agent.file, *agent.model};
    files.attach(options);

    Accuracy accuracy;
    Traffic traffic;
    int cycles = 0;
    const auto on_cycle = [&](const ReplayedCycle& cycle) {
        ++cycles;
        fmt::print("{}\n", to_json_line(cycle));
        if (const auto truth = truths ? truths->at(cycle) : std::nullopt) accuracy.add(cycle, *truth);
    };
    files.during([&] { traffic = replay_capture(agent, capture, on_cycle, options); });

    std::fflush(stdout);
    if (arguments.truth || traffic.skipped() > 0)
        fmt::print(stderr, "{} cycles; {}\n", cycles, describe_skipped(traffic));
    if (arguments.truth) fmt::print(stderr, "{}{}", accuracy.report(), time_report(times, cycles));
}

}  // namespace

void add_replay_command(rt::cli::Program& program, const devs::Registry& registry) {
    rt::cli::Command& command = program.command("replay", "Feeds a capture to the agent");
    auto& arguments = command.keep<CaptureArguments>();
    command.argument("CAPTURE", arguments.capture, "One player's traffic");
    command.option("--agent", "FILE", arguments.agent, "The agent's model file (default soccer/agent.json, built in)");
    command.option("--truth", "FILE", arguments.truth,
                   "A table or a game log: reports the errors against it, and each component's time");
    rt::cli::add_set_option(command, arguments.run.overrides);
    rt::cli::add_trace_options(command, arguments.run);
    command.action([&arguments, &registry] { replay_capture_file(arguments, registry); });
}

}  // namespace soccer
