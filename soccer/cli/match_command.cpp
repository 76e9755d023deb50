#include <devs/error.hpp>
#include <rt/cli/sweep.hpp>
#include <rt/platform/terminal.hpp>
#include <rt/stream/progress.hpp>
#include <soccer/cli/commands.hpp>
#include <soccer/match/commentary.hpp>
#include <soccer/match/match_files.hpp>
#include <soccer/match/play.hpp>
#include <soccer/match/report.hpp>
#include <soccer/match/series.hpp>
#include <soccer/match/terminal_view.hpp>

#include <fmt/format.h>

namespace soccer {
namespace {

struct MatchArguments {
    match::MatchSettings settings;
    std::optional<std::string> recording;
    bool no_files = false;
    bool json = false;
};

void check_match_call(const MatchArguments& arguments) {
    const match::MatchSettings& settings = arguments.settings;
    if (!settings.realtime && settings.realtime_flags.any())
        throw devs::ModelError{"--speed and --placement need --realtime"};
    if (arguments.no_files && settings.folder) throw devs::ModelError{"give either --out or --no-files"};
    const rt::cli::RunArguments& run = settings.run;
    const bool sets_up = settings.fixture != match::Fixture{} || settings.realtime || run.seed != 0 ||
                         !run.overrides.empty() || !run.record.empty();
    if (arguments.recording && sets_up) {
        throw devs::ModelError{
            "--replay takes the teams, the seed and each --set from the recording, and runs in "
            "virtual time: give only --out, --no-files, --json and --trace with it"};
    }
}

match::MatchResult play_and_show(const MatchArguments& arguments, match::MatchSettings& settings,
                                 const devs::Registry& registry) {
    rt::Progress progress;
    if (!settings.realtime) {
        settings.on_scene = [&](const pitch::Scene& scene) {
            progress.show(static_cast<double>(scene.time) / scene.length, match::score_text(scene.teams, scene.score));
        };
    } else if (rt::platform::is_terminal(stderr)) {
        settings.on_scene = [view = match::TerminalPitch{}](const pitch::Scene& scene) mutable {
            std::fputs(view(scene).c_str(), stderr);
        };
    } else {
        settings.on_scene = [](const pitch::Scene& scene) { std::fputs(match::event_lines(scene).c_str(), stderr); };
    }
    return arguments.recording ? match::replay_match(*arguments.recording, settings, registry)
                               : match::play_match(settings, registry);
}

void run_match_command(const MatchArguments& arguments, const devs::Registry& registry) {
    check_match_call(arguments);
    match::MatchSettings settings = arguments.settings;
    if (!arguments.no_files) settings.folder = settings.folder.value_or(".");

    const auto [seed, statistics] = play_and_show(arguments, settings, registry);
    fmt::print("{}", arguments.json ? match::result_json(statistics, seed) : match::result_text(statistics));
    std::fflush(stdout);
    if (!settings.folder) return;
    const std::filesystem::path page = std::filesystem::absolute(*settings.folder / match::page_name);
    fmt::print(stderr, "Watch it in a browser: {}\n", page.lexically_normal().string());
}

void add_fixture_options(rt::cli::Command& command, match::Fixture& fixture) {
    command.option("--left", "FILE", fixture.agents.left,
                   "The left team's agent (default soccer/agent.json, built in)");
    command.option("--right", "FILE", fixture.agents.right, "The right team's");
    command.option("--cycles", "N", fixture.cycles, "The length of both halves together (default 6000)");
}

}  // namespace

void add_match_command(rt::cli::Program& program, const devs::Registry& registry) {
    rt::cli::Command& command = program.command("match", "Plays two teams against each other on the built-in pitch");
    auto& arguments = command.keep<MatchArguments>();
    match::MatchSettings& settings = arguments.settings;
    add_fixture_options(command, settings.fixture);
    command.option("--left-name", "TEAM", settings.fixture.names.left, "The left team's name (default Yellow)");
    command.option("--right-name", "TEAM", settings.fixture.names.right, "The right team's (default Blue)");
    command.option("--out", "DIR", settings.folder, "Gets match.rcg and match.html (default: the working folder)");
    command.flag("--no-files", arguments.no_files, "Writes neither");
    command.flag("--json", arguments.json, "Prints the score and the statistics as one JSON object");
    rt::cli::add_run_options(command, settings.run);
    command.option("--replay", "FILE", arguments.recording, "Repeats the match that --record wrote there");
    command.flag("--realtime", settings.realtime, "Plays ten cycles a second, and shows the pitch");
    rt::cli::RealtimeFlags& flags = settings.realtime_flags;
    command.option("--speed", "X", flags.speed, "Scales real time");
    command.choice("--placement", {"pool", "inline", "simulated"}, flags.placement,
                   "Where activities run in real time (default simulated, which gives the match of virtual time)");
    command.action([&arguments, &registry] { run_match_command(arguments, registry); });
}

void add_series_command(rt::cli::Program& program, const devs::Registry& registry) {
    struct Arguments {
        match::Fixture fixture;
        std::vector<std::string> overrides;
        rt::sweep::Study study{.replications = 20};
        rt::cli::SweepArguments sweep;
    };
    rt::cli::Command& command =
        program.command("series", "Plays many matches, for the goal difference and its confidence interval");
    auto& arguments = command.keep<Arguments>();
    add_fixture_options(command, arguments.fixture);
    command.option("--matches", "N", arguments.study.replications, "At each point of the grid (default 20)");
    command.option("--seed", "N", arguments.study.seed, "Chooses the matches' seeds (default 0)");
    rt::cli::add_set_option(command, arguments.overrides);
    rt::cli::add_sweep_options(command, arguments.sweep);
    command.action([&arguments, &registry] {
        arguments.study.grid = arguments.sweep.read_grid();
        match::study_matches(arguments.study, arguments.fixture, arguments.overrides, registry);
        rt::cli::run_sweep(arguments.study, arguments.sweep);
    });
}

}  // namespace soccer
