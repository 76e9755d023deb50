#pragma once

#include <soccer/geometry/vec2.hpp>

#include <array>
#include <cstdint>
#include <string_view>

namespace soccer {

/// What the Planner wants done. The Commander carries it out in each cycle until another arrives.
struct Strategy {
    enum class Kind : std::uint8_t {
        defend,      ///< Take up the target position and watch the ball.
        attack,      ///< Carry the ball to the target, or run there without it.
        go_to_ball,  ///< Meet the ball.
        shoot,       ///< Kick the ball at the target as hard as possible.
    };

    Kind kind = Kind::defend;
    Vec2 target;
    int cycle = -1;  ///< Of the Situation that it answers; the Planner component fills this in.

    std::string_view name() const {
        return std::array<std::string_view, 4>{"defend", "attack", "go_to_ball",
                                               "shoot"}[static_cast<std::size_t>(kind)];
    }
};

}  // namespace soccer
