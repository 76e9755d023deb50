#pragma once

#include <soccer/world/game.hpp>
#include <soccer/world/positions.hpp>
#include <soccer/world/senses.hpp>

#include <vector>

namespace soccer {

/// All that a Planner or the Commander knows in one cycle, in coordinates in which our team attacks towards +x.
struct Situation : Game {
    SenseBody body;
    bool sighted = false;  ///< This cycle brought a `see`.
    PlayerPosition self;
    BallPosition ball;
    TeamPosition teammates;
    OpponentPosition opponents;
    std::vector<Hear> heard;  ///< Since the last Situation.

    int cycle() const { return body.cycle; }
    int cycles_in_mode() const { return cycle() - status.mode_since; }
    double kickable_distance() const { return own_type().player_size + server->ball_size + own_type().kickable_margin; }
    bool ball_kickable() const { return ball.known && distance(ball.position, self.position) < kickable_distance(); }
};

}  // namespace soccer
