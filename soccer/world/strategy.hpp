#pragma once

#include <soccer/geometry/vec2.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace soccer {

/// What the Planner wants done. The Commander carries it out in each cycle until another arrives.
struct Strategy {
    enum class Kind : std::uint8_t {
        // These four are enough for a team.
        defend,      ///< Take up the target position and watch the ball.
        attack,      ///< Carry the ball to the target, or run there without it.
        go_to_ball,  ///< Meet the ball. A goalie in its area catches it.
        shoot,       ///< Kick the ball at the target as hard as possible.
        // With the ball.
        pass,     ///< Kick the ball towards the target at `ball_speed`, with a second touch if one is too weak.
        dribble,  ///< The same, for the player itself to run on to.
        carry,    ///< Run beside the rolling ball to the target, without touching it.
        hold,     ///< Keep the ball out of the opponents' reach, and turn towards the target.
        // For the ball.
        intercept,  ///< Meet the ball, without using the hands.
        tackle,     ///< Lunge, to knock the ball towards the target.
        // Like `defend`, these take up the target position. Their names tell a spectator why.
        support,
        mark,
        block,
        keep_goal,
        line_up,  ///< Also places a goalie that holds the ball.
        // Standing.
        survey,  ///< Turn towards the target.
    };
    static constexpr std::array<std::string_view, 16> names{
        "defend",    "attack", "go_to_ball", "shoot", "pass",  "dribble",   "carry",   "hold",
        "intercept", "tackle", "support",    "mark",  "block", "keep_goal", "line_up", "survey"};

    Kind kind = Kind::defend;
    Vec2 target;
    double ball_speed = 0;        ///< In metres a cycle, as the ball leaves the foot.
    bool urgent = false;          ///< Worth a sprint, even on tired legs.
    double tolerance = 1;         ///< A position is taken up once the player is within this many metres.
    std::optional<Vec2> look_at;  ///< Without it, the neck scans the pitch.
    double chance = 0;            ///< The Planner's odds that a play of the ball comes off; for spectators.
    int cycle = -1;               ///< Of the Situation that it answers; the Planner component fills this in.

    std::string_view name() const { return names[static_cast<std::size_t>(kind)]; }
};

}  // namespace soccer
