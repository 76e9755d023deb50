#pragma once

#include <soccer/world/game.hpp>
#include <soccer/world/positions.hpp>
#include <soccer/world/senses.hpp>

#include <optional>
#include <span>

namespace soccer {

/// Follows the players of one team between sightings. A player whose number cannot be read goes to the nearest track
/// that could have got there. A track that is missing from where it should be seen, or is very old, is dropped.
class PlayerTracker {
public:
    explicit PlayerTracker(Team team) : team_{team} {}

    TrackedTeam update(const See& see, const PlayerPosition& self, std::span<const Hear> heard, const Game& game);

private:
    struct Track : TrackedPlayer {
        Vec2 stride;  ///< Its recent movement in a cycle, which a runner keeps up.
        int frozen_for = 0;
        bool matched = false;
    };
    struct Fix;

    void predict(const Game& game);
    void hear_player(const Hear& hear, int cycle, const Game& game);
    void see_players(const See& see, const PlayerPosition& self, const Game& game);
    void absorb(Track& track, const Fix& fix, const PlayerPosition& self, const Game& game);
    Track* numbered(int unum);
    Track* new_track(Vec2 position);

    Team team_;
    BoundedList<Track, field::team_size> tracks_;
    std::optional<SenseBody> last_body_;
};

}  // namespace soccer
