#pragma once

#include <soccer/protocol/commands.hpp>
#include <soccer/world/situation.hpp>

namespace soccer::skills {

/// Turns the body towards a direction on the pitch, as far as one cycle allows.
Turn turn_to(const Situation& now, Angle direction);

/// Turns the body towards a point, from where the player will be in the next cycle.
Turn face(const Situation& now, Vec2 point);

/// The direction nearest to their goal in which the neck can still follow the ball.
Angle open_stance(const Situation& now);

/// One stride in a direction on the pitch. It steers by driving one leg harder than the other, and stops to turn
/// only where that is quicker.
BodyCommand stride(const Situation& now, Angle direction, double power);

/// A dash that moves the player by `offset` in the next cycle, or as far that way as `power` allows, without turning.
Dash side_step(const Situation& now, Vec2 offset, double power);

/// Runs to `target` and comes to rest there. Within `tolerance` of it, turns to `stance`.
BodyCommand run_to(const Situation& now, Vec2 target, double tolerance, double power, Angle stance);

}  // namespace soccer::skills
