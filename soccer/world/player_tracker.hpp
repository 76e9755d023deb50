#pragma once

#include <soccer/world/game.hpp>
#include <soccer/world/gaussian.hpp>
#include <soccer/world/positions.hpp>
#include <soccer/world/senses.hpp>
#include <soccer/world/speech.hpp>

#include <optional>
#include <span>

namespace soccer {

/// Follows the players of one team between sightings, each with a filter over its position and its stride. Unseen
/// players run on for a while, and shift with the ball as a formation does. A player whose number cannot be read goes
/// to the likeliest track. A track that is missing from where it should be seen is moved just out of sight or dropped.
class PlayerTracker {
public:
    explicit PlayerTracker(Team team) : team_{team} {}

    /// `ball` may be a cycle old, as players take at least that long to react to it.
    TrackedTeam update(const See& see, const PlayerPosition& self, const BallPosition& ball,
                       std::span<const Hear> heard, const Game& game);

private:
    struct Track : TrackedPlayer {
        Gaussian<4> belief;  ///< x and y, and the stride: the step that the player keeps up from cycle to cycle.
        int frozen_for = 0;
        bool matched = false;  ///< With a player of this cycle's sighting.
        bool lost = false;

        Vec2 place() const { return {belief.mean[0], belief.mean[1]}; }
        double variance() const { return belief.covariance[0][0] + belief.covariance[1][1]; }
        /// Of the position along a unit vector.
        double variance_along(Vec2 axis) const;
        void place_at(Vec2 point, double variance);
    };
    struct Fix;
    using Fixes = BoundedList<Fix, 2 * field::team_size>;

    void predict(Vec2 ball_step, const Game& game);
    void hear_player(const Report::Player& player, const Game& game);
    void see_players(const See& see, const PlayerPosition& self, const Game& game);
    void match(Fixes& fixes, const PlayerPosition& self, const Game& game);
    void explain_missing(const See& see, const PlayerPosition& self, const Game& game);
    void absorb(Track& track, Fix& fix, const PlayerPosition& self, const Game& game);
    Track* numbered(int unum);
    Track* new_track(Vec2 position);

    Team team_;
    BoundedList<Track, field::team_size> tracks_;
    std::optional<SenseBody> last_body_;
    std::optional<Vec2> last_ball_;
};

}  // namespace soccer
