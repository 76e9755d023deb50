#pragma once

#include <soccer/world/game.hpp>
#include <soccer/world/gaussian.hpp>
#include <soccer/world/positions.hpp>
#include <soccer/world/senses.hpp>

#include <optional>
#include <span>

namespace soccer {

/// Follows the ball's position and velocity. It keeps two beliefs, that the ball has rolled on since it was last seen
/// and that someone has kicked it, and each sighting or report weighs them and merges them into one.
class BallTracker {
public:
    BallPosition update(const See& see, const PlayerPosition& self, std::span<const Hear> heard, const Game& game);

private:
    using Belief = Gaussian<4>;  ///< x, y, and the velocity's x and y.
    using Bounds = BoundedList<Bound<4>, 4>;

    void predict(const SenseBody& body, const Game& game, int steps);
    void follow_referee(const Game& game);
    void observe(const Bounds& bounds, Vec2 rough_position, double kick_chance, const Game& game);
    void see_ball(const See& see, const PlayerPosition& self, const Game& game);
    void hear_ball(const Hear& hear, int cycle, const Game& game);

    Belief rolling_;
    Belief kicked_;
    bool known_ = false;
    int age_ = 0;
    bool contested_ = false;  ///< Someone was within reach of it when it was last seen.
    PlayMode mode_;
    std::optional<SenseBody> last_body_;
    PlayerPosition last_self_;
};

}  // namespace soccer
