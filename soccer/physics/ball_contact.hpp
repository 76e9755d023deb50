#pragma once

#include <soccer/physics/motion.hpp>
#include <soccer/protocol/commands.hpp>

#include <algorithm>
#include <cmath>

/// Kicks, tackles and catches. Throughout, `ball` is the ball's position from the player in body axes, and so are
/// the accelerations: +x is straight ahead.
namespace soccer::physics {

inline Vec2 in_body_axes(Vec2 point, Vec2 player, Angle body) { return (point - player).rotated(-body); }

/// The furthest that the ball's centre may be from the player's for a kick.
constexpr double kickable_distance(const PlayerType& type, const ServerParams& server) {
    return type.player_size + server.ball_size + type.kickable_margin;
}

namespace detail {

/// 0 with the ball touching the toes, 0.5 with it behind the back at the edge of reach.
inline double awkwardness(Vec2 ball, const PlayerType& type, const ServerParams& server) {
    const double gap = ball.length() - type.player_size - server.ball_size;
    return (ball.direction().abs() / 180 + gap / type.kickable_margin) / 4;
}

/// 0.5 for a ball at rest, 1 for the fastest.
constexpr double haste(double ball_speed, const ServerParams& server) {
    return 0.5 + 0.5 * ball_speed / (server.ball_speed_max * server.ball_decay);
}

}  // namespace detail

/// The ball's acceleration for each unit of a kick's power.
inline double kick_rate(Vec2 ball, const PlayerType& type, const ServerParams& server) {
    return type.kick_power_rate * (1 - detail::awkwardness(ball, type, server));
}

inline Vec2 kick_acceleration(Kick kick, Vec2 ball, const PlayerType& type, const ServerParams& server) {
    const double power = std::clamp(kick.power, server.minpower, server.maxpower);
    return Vec2::polar(power * kick_rate(ball, type, server), kick.direction);
}

/// The longest random vector that the server adds to a kick's acceleration.
inline double kick_noise(double power, Vec2 ball, double ball_speed, const PlayerType& type,
                         const ServerParams& server) {
    return type.kick_rand * std::abs(std::clamp(power, server.minpower, server.maxpower)) / server.maxpower *
           (0.5 + detail::awkwardness(ball, type, server) + detail::haste(ball_speed, server));
}

/// The chance, 0..1, that a tackle reaches the ball. `foul` counts only while an opponent can kick the ball.
inline double tackle_chance(Vec2 ball, bool foul, const ServerParams& server) {
    const double reach = ball.x > 0 ? server.tackle_dist : server.tackle_back_dist;
    if (std::abs(ball.x) >= reach || std::abs(ball.y) >= server.tackle_width) return 0;
    const double exponent = foul ? server.foul_exponent : server.tackle_exponent;
    return std::max(0.0, 1 - std::pow(std::abs(ball.x) / reach, exponent) -
                             std::pow(std::abs(ball.y) / server.tackle_width, exponent));
}

inline Vec2 tackle_acceleration(Angle direction, Vec2 ball, const ServerParams& server) {
    const double power = std::lerp(server.max_tackle_power, server.max_back_tackle_power, direction.abs() / 180);
    return Vec2::polar(power * server.tackle_power_rate * (1 - ball.direction().abs() / 360), direction);
}

/// The longest random vector that the server adds to the acceleration of a tackle that had this `chance`.
constexpr double tackle_noise(double chance, double ball_speed, const PlayerType& type, const ServerParams& server) {
    return type.kick_rand * server.tackle_rand_factor * (0.5 + chance / 2 + detail::haste(ball_speed, server));
}

/// The length of the rectangle in which a catch is certain, and of that in which it is possible.
constexpr double sure_catch_length(const PlayerType& type, const ServerParams& server) {
    return server.catchable_area_l * (2 - type.catchable_area_l_stretch);
}
constexpr double longest_catch_length(const PlayerType& type, const ServerParams& server) {
    return server.catchable_area_l * type.catchable_area_l_stretch;
}

inline Angle catch_direction(Catch attempt, const ServerParams& server) {
    return degrees(std::clamp(attempt.direction.degrees(), server.min_catch_angle, server.max_catch_angle));
}

/// The chance, 0..1, that a goalie holds the ball. When it is above 0 and the catch fails, the ball is parried.
inline double catch_chance(Catch attempt, Vec2 ball, const PlayerType& type, const ServerParams& server) {
    const Vec2 along = ball.rotated(-catch_direction(attempt, server));
    const double sure = sure_catch_length(type, server);
    const double longest = longest_catch_length(type, server);
    if (along.x < 0 || along.x > longest || std::abs(along.y) > server.catchable_area_w / 2) return 0;
    return server.catch_probability * (along.x <= sure ? 1 : (longest - along.x) / (longest - sure));
}

}  // namespace soccer::physics
