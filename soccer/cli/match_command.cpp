#include <devs/error.hpp>
#include <soccer/cli/commands.hpp>
#include <soccer/match/play.hpp>
#include <soccer/match/report.hpp>
#include <soccer/match/terminal_view.hpp>

#include <fmt/core.h>

#include <unistd.h>

namespace soccer {
namespace {

struct MatchArguments {
    match::MatchSettings settings;
    std::optional<double> speed;
    std::optional<rt::Placement> placement;
    bool no_files = false;
    bool json = false;
};

/// What standard error shows while the match runs.
std::function<void(const pitch::Scene&)> live_view(bool realtime) {
    const auto printing = [](auto view) {
        return [view](const pitch::Scene& scene) mutable { std::fputs(view(scene).c_str(), stderr); };
    };
    if (isatty(STDERR_FILENO) == 0)
        return realtime ? printing(&match::event_lines) : std::function<void(const pitch::Scene&)>{};
    if (realtime) return printing(match::TerminalPitch{});
    return printing(match::ProgressBar{});
}

void play_one(const MatchArguments& arguments, const devs::Registry& registry) {
    match::MatchSettings settings = arguments.settings;
    if (!settings.realtime && (arguments.speed || arguments.placement))
        throw devs::ModelError{"--speed and --placement need --realtime"};
    if (arguments.no_files && settings.folder) throw devs::ModelError{"give either --out or --no-files"};
    settings.speed = arguments.speed.value_or(settings.speed);
    settings.placement = arguments.placement.value_or(settings.placement);
    if (!arguments.no_files) settings.folder = settings.folder.value_or(".");
    settings.on_scene = live_view(settings.realtime);

    const match::Statistics result = match::play_match(settings, registry);
    fmt::print("{}", arguments.json ? match::result_json(result, settings.run.seed) : match::result_text(result));
    std::fflush(stdout);
    if (settings.folder) {
        fmt::print(stderr, "Watch it in a browser: {}\n",
                   std::filesystem::absolute(*settings.folder / match::page_name).lexically_normal().string());
    }
}

}  // namespace

void add_match_command(rt::cli::Program& program, const devs::Registry& registry) {
    rt::cli::Command& command = program.command("match", "Plays two teams against each other on the built-in pitch");
    auto& arguments = command.keep<MatchArguments>();
    match::MatchSettings& settings = arguments.settings;
    match::Fixture& fixture = settings.fixture;
    command.option("--left", "FILE", fixture.agents.left,
                   "The left team's agent (default soccer/agent.json, built in)");
    command.option("--right", "FILE", fixture.agents.right, "The right team's");
    command.option("--left-name", "TEAM", fixture.names.left, "The left team's name (default Yellow)");
    command.option("--right-name", "TEAM", fixture.names.right, "The right team's (default Blue)");
    command.option("--cycles", "N", fixture.cycles, "The length of both halves together (default 6000)");
    command.flag("--realtime", settings.realtime, "Plays ten cycles a second, and shows the pitch");
    command.option("--speed", "X", arguments.speed, "Scales real time");
    command.choice("--placement", {"pool", "inline", "simulated"}, arguments.placement,
                   "Where activities run in real time (default simulated, which gives the match of virtual time)");
    command.option("--out", "DIR", settings.folder, "Gets match.rcg and match.html (default: the working folder)");
    command.flag("--no-files", arguments.no_files, "Writes neither");
    command.flag("--json", arguments.json, "Prints the score and the statistics as one JSON object");
    rt::cli::add_run_options(command, settings.run);
    command.action([&arguments, &registry] { play_one(arguments, registry); });
}

}  // namespace soccer
