#pragma once

#include <soccer/skills/kicking.hpp>
#include <soccer/tactics/reading.hpp>

#include <cmath>

/// The best of each kind of thing that the player on the ball can do.
namespace soccer::tactics {

struct Option {
    Strategy strategy;
    double value = -HUGE_VAL;  ///< In expected goals.

    bool exists() const { return value > -HUGE_VAL; }
    void keep_better(const Option& other) {
        if (other.value > value) *this = other;
    }
};

Option best_shot(const Reading& reading);

/// To a teammate's feet or into space, and in need a clearance: all are kicks that a teammate may be first to.
Option best_pass(const Reading& reading);

/// The value of sending the ball off with this velocity, for a teammate to collect. `kept` is the chance that the
/// ball is not lost before it leaves.
Option pass_with(const Reading& reading, Vec2 velocity, double reaction, double kept, double to_beat = -HUGE_VAL);

Option best_dribble(const Reading& reading);

Option holding(const Reading& reading);

/// The chance of still having the ball after a touch to this tee.
double chance_to_keep(const Reading& reading, const skills::Tee& tee);

/// None at a restart, whose first touch sets the opponents free.
skills::Tees usable_tees(const Reading& reading);

/// The cycles before opponents move for a ball that leaves at once, or after a touch that gives them warning.
inline constexpr double reaction_to_kick = 1;
inline constexpr double reaction_to_teed_kick = 0.5;

}  // namespace soccer::tactics
