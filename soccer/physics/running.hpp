#pragma once

#include <soccer/physics/motion.hpp>
#include <soccer/physics/stamina.hpp>
#include <soccer/protocol/commands.hpp>

#include <algorithm>
#include <cmath>

namespace soccer::physics {

/// What a dash or a turn does in its cycle.
struct Stride {
    Vec2 acceleration;  ///< In body axes: +x is straight ahead.
    double turn = 0;    ///< Degrees, not wrapped. The body turns after the acceleration has taken its direction.
    double cost = 0;    ///< Of stamina.
};

/// The share of a dash's power that acts in `direction` from the body: most ahead, least to the side.
inline double dash_direction_rate(Angle direction, const ServerParams& server) {
    const double off_side = direction.abs() / 90 - 1;
    const double end_rate = off_side > 0 ? server.back_dash_rate : 1;
    return std::clamp(server.side_dash_rate + (end_rate - server.side_dash_rate) * std::abs(off_side), 0.0, 1.0);
}

/// The acceleration that a full dash straight ahead gives.
constexpr double full_dash_acceleration(double effort, const PlayerType& type, const ServerParams& server) {
    return server.max_dash_power * type.dash_power_rate * effort;
}

/// The metres a cycle at which such dashes level off.
constexpr double top_speed(double effort, const PlayerType& type, const ServerParams& server) {
    return std::min(type.player_speed_max, full_dash_acceleration(effort, type, server) / (1 - type.player_decay));
}

/// A turn's moment is divided by this.
constexpr double turn_inertia(double speed, const PlayerType& type) { return 1 + type.inertia_moment * speed; }

inline Stride stride(Turn turn, double speed, const PlayerType& type, const ServerParams& server) {
    return {.turn = std::clamp(turn.moment, server.minmoment, server.maxmoment) / turn_inertia(speed, type)};
}

/// The neck's angle from the body after a turn_neck.
inline Angle turned_neck(Angle neck, TurnNeck turn, const ServerParams& server) {
    const double moment = std::clamp(turn.moment, server.minneckmoment, server.maxneckmoment);
    return degrees(std::clamp(neck.degrees() + moment, server.minneckang, server.maxneckang));
}

namespace detail {

/// One leg's acceleration in body axes, for each unit of power and of effort.
inline Vec2 leg_thrust(Angle direction, const PlayerType& type, const ServerParams& server) {
    double wanted = std::clamp(direction.degrees(), server.min_dash_angle, server.max_dash_angle);
    if (wanted == 0) return {type.dash_power_rate, 0};
    if (server.dash_angle_step > 0) wanted = server.dash_angle_step * std::rint(wanted / server.dash_angle_step);
    return Vec2::polar(type.dash_power_rate * dash_direction_rate(degrees(wanted), server), degrees(wanted));
}

/// Running backwards on negative power, where the server allows it, costs double.
constexpr double leg_cost(double power) { return power < 0 ? -power : power / 2; }

}  // namespace detail

inline Stride stride(const LegDash& dash, const Stamina& stamina, const PlayerType& type, const ServerParams& server) {
    const Dash left = dash.left.value_or(Dash{});
    const Dash right = dash.right.value_or(Dash{});
    double left_power = std::clamp(left.power, server.min_dash_power, server.max_dash_power);
    double right_power = std::clamp(right.power, server.min_dash_power, server.max_dash_power);
    const double wanted = detail::leg_cost(left_power) + detail::leg_cost(right_power);
    const double cost = std::min(wanted, spendable(stamina, type));
    if (cost <= 0) return {};
    if (cost < wanted) {
        // The server works out the right leg's share from the left's reduced one, so an exhausted player veers left.
        left_power *= cost / wanted;
        right_power *= cost / (detail::leg_cost(left_power) + detail::leg_cost(right_power));
        right_power = std::clamp(right_power, server.min_dash_power, server.max_dash_power);
    }
    const Vec2 by_left = detail::leg_thrust(left.direction, type, server) * (left_power * stamina.effort);
    const Vec2 by_right = detail::leg_thrust(right.direction, type, server) * (right_power * stamina.effort);
    const double turn = dash.left ? (by_left.x - by_right.x) / (2 * type.player_size) * Angle::degrees_per_radian : 0;
    return {(by_left + by_right) / 2, turn, cost};
}

inline Stride stride(Dash dash, const Stamina& stamina, const PlayerType& type, const ServerParams& server) {
    return stride(LegDash{dash, dash}, stamina, type, server);
}

/// All of a player that running changes.
struct Runner {
    Motion motion;
    Angle body;
    Stamina stamina;
};

/// What `command` does to the player itself. Only dashes and turns do anything.
inline Stride stride(const BodyCommand& command, const Runner& runner, const PlayerType& type,
                     const ServerParams& server) {
    if (const auto* dash = std::get_if<Dash>(&command)) return stride(*dash, runner.stamina, type, server);
    if (const auto* legs = std::get_if<LegDash>(&command)) return stride(*legs, runner.stamina, type, server);
    if (const auto* turn = std::get_if<Turn>(&command)) {
        return stride(*turn, runner.motion.velocity.length(), type, server);
    }
    return {};
}

/// One cycle later, if nothing is hit.
inline Runner step(const Runner& runner, const BodyCommand& command, const PlayerType& type,
                   const ServerParams& server) {
    const Stride taken = stride(command, runner, type, server);
    return {step(runner.motion, player_dynamics(type, server), taken.acceleration.rotated(runner.body)),
            runner.body + degrees(taken.turn), step(runner.stamina, taken.cost, type, server)};
}

}  // namespace soccer::physics
