#pragma once

#include <soccer/physics/ball_contact.hpp>
#include <soccer/physics/running.hpp>
#include <soccer/world/situation.hpp>

#include <algorithm>
#include <cmath>

namespace soccer::skills {

/// Where a player can get to in a given time. It is a closed form of the running physics, for any fraction of a
/// cycle, and cheap enough to ask thousands of times in one decision.
struct Reach {
    Vec2 position;
    Vec2 glide;          ///< How far its present velocity carries it in the end.
    Vec2 facing;         ///< A unit vector; shorter when the body's direction is in doubt, and zero when unknown.
    double top_speed{};  ///< In metres a cycle.
    double lag{};        ///< The cycles that a standing start loses against running at top speed.
    double radius{};     ///< Within this, it controls the ball.

    Reach() = default;
    Reach(physics::Motion motion, Vec2 facing, double effort, const PlayerType& type, const ServerParams& server)
        : position{motion.position},
          glide{motion.velocity / (1 - type.player_decay)},
          facing{facing},
          top_speed{physics::top_speed(effort, type, server)},
          lag{type.player_decay / (1 - type.player_decay)},
          radius{physics::kickable_distance(type, server)} {}

    /// Where it is after `cycles` without a dash.
    Vec2 drifted(double cycles) const { return position + glide * settled(cycles); }

    /// The metres that full dashes straight ahead add to the drift.
    double sprint(double cycles) const { return cycles > 0 ? top_speed * (cycles - lag * settled(cycles)) : 0; }

    /// The same in a direction at `cosine` from the body, turning on the way.
    double sprint_turning(double cycles, double cosine) const {
        constexpr double cycles_lost_per_chord = 0.7;  // one cycle for a right angle
        return sprint(cycles - cycles_lost_per_chord * chord(cosine));
    }

    /// The same without turning. The shares fit the server's default rates for dashes to the side and back.
    double side_step(double cycles, double cosine) const {
        return sprint(cycles) * (cosine > 0 ? 1 - 0.424 * chord(cosine) : 0.4 + 0.3 * square(cosine));
    }

    /// The metres by which it fails to control a ball at `point` after `cycles`, if it spends the first `delay` of
    /// them idle. Negative when it has some to spare.
    double shortfall(Vec2 point, double cycles, double delay = 0) const {
        const Vec2 offset = point - drifted(cycles);
        const double length = offset.length();
        if (cycles <= delay || length == 0) return length - radius;
        const double cosine = offset.dot(facing) / length;
        return length - radius - std::max(sprint_turning(cycles - delay, cosine), side_step(cycles - delay, cosine));
    }

    /// A quick test that spares most calls of shortfall(): false means that it is above `slack`.
    bool may_reach(Vec2 point, double cycles, double slack = 0) const {
        return distance_squared(point, position) < square(radius + top_speed * cycles + slack);
    }

private:
    /// The share of a change of speed that is complete after `cycles`; within 0.02 of 1 - decay^cycles.
    double settled(double cycles) const { return square(cycles) / (square(cycles) + lag); }
    /// The distance between two unit vectors: 0 to 2, and nearly their angle in radians.
    static double chord(double cosine) { return std::sqrt(std::max(2 - 2 * cosine, 0.0)); }
};

inline Reach own_reach(const Situation& now) {
    return {{now.self.position, now.self.velocity},
            Vec2::polar(1, now.self.body),
            now.body.effort,
            now.own_type(),
            *now.server};
}

}  // namespace soccer::skills
