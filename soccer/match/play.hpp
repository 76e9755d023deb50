#pragma once

#include <rt/cli/run_files.hpp>
#include <soccer/match/match_model.hpp>
#include <soccer/match/statistics.hpp>

#include <filesystem>
#include <functional>

namespace soccer::match {

inline const std::filesystem::path log_name = "match.rcg";
inline const std::filesystem::path page_name = "match.html";

struct MatchSettings {
    Fixture fixture;
    rt::cli::RunArguments run;  ///< Its overrides are relative to `match_file`.
    bool realtime = false;
    double speed = 1;
    /// Of every activity in real time. Only `simulated` gives the very match of virtual time, however busy the machine.
    rt::Placement placement = rt::Placement::simulated;
    std::optional<std::filesystem::path> folder;  ///< Gets the game log and the replay page.
    std::function<void(const Scene&)> on_scene;
};

/// Plays until the match is over, or until SIGINT or SIGTERM comes. The files keep what was played, even if the run
/// fails. Throws devs::ModelError for a bad setting or file, and devs::RunError if a model or a write fails.
Statistics play_match(const MatchSettings& settings, const devs::Registry& registry);

}  // namespace soccer::match
