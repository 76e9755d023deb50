#pragma once

#include <soccer/protocol/commands.hpp>
#include <soccer/world/situation.hpp>

/// All of these expect the ball to be kickable.
namespace soccer::skills {

/// The velocities that one kick can give the ball: a disc around its present velocity.
struct KickRange {
    Vec2 centre;
    double radius = 0;
    double speed_max = 0;

    bool allows(Vec2 velocity) const { return distance_squared(velocity, centre) <= square(radius); }
    /// The highest speed along a unit vector; 0 if the ball cannot be sent that way.
    double fastest(Vec2 along) const;
};

KickRange kick_range(const Situation& now);

/// A spot within the player's reach to which one touch can bring the ball.
struct Tee {
    Vec2 spot;
    KickRange range;  ///< Of the next kick, from there.
    double exposure = 0;
};
using Tees = BoundedList<Tee, 32>;

Tees tees(const Situation& now);

/// The safest from which the ball can go along a unit vector at `speed`; null if there is none.
const Tee* tee_for(const Tees& tees, Vec2 along, double speed);

/// The kick that gives the ball this velocity, or comes nearest to it.
Kick kick_with(const Situation& now, Vec2 velocity);

/// Sends the ball towards `target` at `speed`. If one kick is too weak, this one tees the ball up for the next.
Kick kick_to(const Situation& now, Vec2 target, double speed);

/// The chance, 0..1, that an opponent can kick or tackle a ball at `point` in the next cycle.
double exposure(const Situation& now, Vec2 point);

/// Keeps the ball, and turns towards `target` when the ball can be left alone for a cycle.
BodyCommand hold(const Situation& now, Vec2 target);

}  // namespace soccer::skills
