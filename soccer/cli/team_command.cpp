#include <soccer/cli/commands.hpp>
#include <soccer/client/team.hpp>

#include <fmt/format.h>

namespace soccer {
namespace {

void print_team_result(const TeamSettings& settings, const TeamResult& result) {
    fmt::print(stderr, "{}\n",
               !result.ending                                 ? "Interrupted; the players have left"
               : *result.ending == Parting::Cause::match_over ? "The match is over"
                                                              : "The server has gone");
    if (result.player_cycles == 0) return;
    const int in_time = result.player_cycles - result.traffic.lost_commands;
    fmt::print("{} {}:{} at time {}\n", settings.name, result.status.our_score, result.status.their_score, result.time);
    fmt::print("commands in time: {} of {} ({:.3f}%)\n", in_time, result.player_cycles,
               100.0 * in_time / result.player_cycles);
    fmt::print("error replies: {}\n{}, from strangers: {}\n", result.traffic.errors, describe_skipped(result.traffic),
               result.strangers);
}

}  // namespace

void add_team_command(rt::cli::Program& program, const devs::Registry& registry) {
    rt::cli::Command& command = program.command("team", "Plays on an rcssserver");
    auto& settings = command.keep<TeamSettings>();
    command.option("--host", "H", settings.host, "The server's host (default 127.0.0.1)");
    command.option("--port", "P", settings.port, "The server's port (default 6000)");
    command.option("--name", "TEAM", settings.name, "The team's name (default rtdevs)");
    command.option("--players", "N", settings.players, "1 to 11; of two or more, the first is the goalie (default 11)");
    command.option("--agent", "FILE", settings.agent, "The agent's model file (default soccer/agent.json, built in)");
    command.flag("--reconnect", settings.reconnect, "Takes over players that have joined before, at the next stoppage");
    command.option("--wait", "DURATION", settings.wait, "How long to wait for the server to answer (default 3s)");
    command.option("--patience", "DURATION", settings.patience, "How long a silent server is waited for (default 15s)");
    command.option("--capture", "DIR", settings.captures, "Writes each player's traffic there, for replay");
    rt::cli::add_run_options(command, settings.run);
    command.action([&settings, &registry] { print_team_result(settings, play_team(settings, registry)); });
}

}  // namespace soccer
