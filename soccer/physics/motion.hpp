#pragma once

#include <soccer/geometry/vec2.hpp>
#include <soccer/protocol/params.hpp>

#include <cmath>
#include <optional>

/// The server's physics without its noise: the built-in pitch adds that, and agents predict without it.
/// Every function works in any coordinates that differ from the server's only by a rotation.
namespace soccer::physics {

/// The velocity is the decayed one that the sensors report: left alone, the object moves by it in the next cycle.
struct Motion {
    Vec2 position;
    Vec2 velocity;
};

/// What limits the motion of the ball or of a player.
struct Dynamics {
    double radius = 0;
    double decay = 0;
    double speed_max = 0;
    double accel_max = 0;
    double noise = 0;  ///< The longest random change of the velocity in a cycle, as a share of the speed.
};

constexpr Dynamics ball_dynamics(const ServerParams& server) {
    return {server.ball_size, server.ball_decay, server.ball_speed_max, server.ball_accel_max, server.ball_rand};
}

constexpr Dynamics player_dynamics(const PlayerType& type, const ServerParams& server) {
    return {type.player_size, type.player_decay, type.player_speed_max, server.player_accel_max, server.player_rand};
}

/// The displacement in a cycle that starts with a kick or a dash. The caps apply only then.
inline Vec2 accelerated(Vec2 velocity, Vec2 acceleration, const Dynamics& dynamics) {
    if (acceleration == Vec2{}) return velocity;
    return (velocity + acceleration.capped(dynamics.accel_max)).capped(dynamics.speed_max);
}

/// One cycle later, if nothing is hit.
inline Motion step(Motion motion, const Dynamics& dynamics, Vec2 acceleration = {}) {
    const Vec2 displacement = accelerated(motion.velocity, acceleration, dynamics);
    return {motion.position + displacement, displacement * dynamics.decay};
}

/// How far an object that is left alone goes in `cycles`, for each metre a cycle of its speed.
inline double travel_factor(double decay, int cycles) { return (1 - std::pow(decay, cycles)) / (1 - decay); }

inline Motion coast(Motion motion, double decay, int cycles) {
    return {motion.position + motion.velocity * travel_factor(decay, cycles),
            motion.velocity * std::pow(decay, cycles)};
}

constexpr Vec2 resting_place(Motion motion, double decay) { return motion.position + motion.velocity / (1 - decay); }

/// The cycles, with their fraction, in which an object left alone covers `length`; none if it stops short.
inline std::optional<double> cycles_to_cover(double length, double speed, double decay) {
    const double speed_left = speed - length * (1 - decay);
    if (speed_left <= 0) return std::nullopt;
    return std::log(speed_left / speed) / std::log(decay);
}

/// A collision multiplies the velocity of both objects by this.
inline constexpr double collision_rebound = -0.1;

}  // namespace soccer::physics
