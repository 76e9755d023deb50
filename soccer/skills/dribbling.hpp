#pragma once

#include <soccer/protocol/commands.hpp>
#include <soccer/skills/reach.hpp>

#include <optional>

namespace soccer::skills {

/// A kick after which the player, running flat out, has the ball again.
struct Touch {
    Vec2 velocity;  ///< Of the ball.
    Vec2 meeting;   ///< Where the ball then is.
};

/// The touch for a run along a unit vector that takes `cycles`, the kick's own included. The ball runs beside the
/// player's line, on the side of `side` (-1 or 1). Absent if the two would collide at once.
std::optional<Touch> touch_ahead(const Situation& now, const Reach& self, Vec2 along, int cycles, double side);

/// A stride beside the rolling ball, to have it at `meeting`. Absent if every such stride would collide with it.
std::optional<BodyCommand> run_beside_ball(const Situation& now, Vec2 meeting);

/// Takes a kickable ball towards `target` with short touches, heedless of opponents.
BodyCommand dribble_to(const Situation& now, Vec2 target);

}  // namespace soccer::skills
