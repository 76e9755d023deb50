#pragma once

#include <rt/cli/run_files.hpp>
#include <rt/recording/header.hpp>
#include <soccer/agent/agent.hpp>
#include <soccer/client/connection.hpp>
#include <soccer/geometry/field.hpp>
#include <soccer/world/inbox.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace soccer {

struct TeamSettings {
    std::string host = "127.0.0.1";
    std::uint16_t port = 6000;
    std::string name = "rtdevs";
    int players = field::team_size;  ///< Of two or more, the first is the goalie.
    std::string agent = default_agent;
    bool reconnect = false;  ///< Takes over the shirt numbers from 1 on, which have joined before.
    devs::Duration wait = Connection::default_wait;
    devs::Duration patience = Connection::default_patience;
    std::optional<std::filesystem::path> captures;  ///< A folder that gets player1.tsv onwards.
    rt::cli::RunArguments run;                      ///< Its overrides are relative to the agent.
};

/// Counts are sums over the players.
struct TeamResult {
    std::optional<Parting::Cause> ending;  ///< Absent if a signal ended the run.
    GameStatus status;
    int time = 0;
    int player_cycles = 0;
    Traffic traffic;
    int strangers = 0;  ///< Datagrams from anyone but the server.
};

/// Plays on an rcssserver until the match is over, the server has gone, or SIGINT or SIGTERM comes, and says `(bye)`.
/// All agents share one executor, and each has a socket of its own.
/// Throws devs::ModelError for a bad setting or file, and devs::RunError if the server is absent or refuses a player.
TeamResult play_team(const TeamSettings& settings, const devs::Registry& registry);

/// The model that play_team() ran when it made this recording, or nothing if the recording is not one of a team.
std::optional<devs::LoadedModel> load_recorded_team(const rt::RecordingHeader& header, const std::string& agent,
                                                    const devs::Registry& registry);

}  // namespace soccer
