#pragma once

#include <rt/cli/realtime_flags.hpp>
#include <rt/cli/run_files.hpp>
#include <soccer/match/match_model.hpp>
#include <soccer/match/statistics.hpp>

#include <filesystem>
#include <functional>

namespace soccer::match {

struct MatchSettings {
    Fixture fixture;
    rt::cli::RunArguments run;  ///< Its overrides are relative to `match_file`.
    bool realtime = false;
    /// Unless these place them, activities are simulated, which gives the match of virtual time on any machine.
    rt::cli::RealtimeFlags realtime_flags;
    std::optional<std::filesystem::path> folder;  ///< Gets the game log and the replay page.
    std::function<void(const Scene&)> on_scene;
};

struct MatchResult {
    std::uint64_t seed = 0;
    Statistics statistics;
};

/// Plays until the match is over, or until SIGINT or SIGTERM comes. The files keep what was played, even if the run
/// fails. Throws devs::ModelError for a bad setting or file, and devs::RunError if a model or a write fails.
MatchResult play_match(const MatchSettings& settings, const devs::Registry& registry);

/// The same for a recorded match, in virtual time. Of the settings it takes only the trace, the folder and `on_scene`.
MatchResult replay_match(const std::string& recording, const MatchSettings& settings, const devs::Registry& registry);

}  // namespace soccer::match
