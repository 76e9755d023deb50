#pragma once

#include <rt/stream/background_writer.hpp>
#include <soccer/match/game_log.hpp>
#include <soccer/match/replay_page.hpp>

#include <filesystem>

namespace soccer::match {

inline constexpr std::string_view log_name = "match.rcg";
inline constexpr std::string_view page_name = "match.html";

/// The game log, which is written as the match goes, and the replay page, which is written at its end.
class MatchFiles {
public:
    /// Makes the folder if need be. Throws devs::ModelError if it cannot, or if either file is one of `in_use`.
    MatchFiles(const std::filesystem::path& folder, std::uint64_t seed, const std::vector<std::string>& in_use);

    void add(const pitch::Scene& scene);
    /// What the agents made of the last scene.
    void add(const AllBeliefs& beliefs) { page_.add(scene_, beliefs); }
    /// Throws devs::RunError if a write has failed.
    void close();

private:
    std::filesystem::path folder_;
    rt::BackgroundWriter log_file_;
    rt::BackgroundWriter page_file_;
    GameLog log_;
    ReplayPage page_;
    pitch::Scene scene_;
};

}  // namespace soccer::match
