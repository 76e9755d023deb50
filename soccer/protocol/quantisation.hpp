#pragma once

#include <cmath>

/// How the server blurs what a player senses. soccer/world/sensor_bounds.hpp goes the other way.
namespace soccer {

inline constexpr double seen_distance_step = 0.1;
inline constexpr double distance_change_step = 0.02;
inline constexpr double direction_change_step = 0.1;
inline constexpr double sensed_speed_step = 0.01;

/// The nearest multiple of `step`.
inline double quantise(double value, double step) { return std::rint(value / step) * step; }

/// The distance that `see` reports with the focus point on the observer. `log_step` is the server's `quantize_step`
/// for the ball and players, and `quantize_step_l` for landmarks and lines.
inline double seen_distance(double distance, double log_step) {
    constexpr double keeps_log_finite = 1e-10;
    return quantise(std::exp(quantise(std::log(distance + keeps_log_finite), log_step)), seen_distance_step);
}

}  // namespace soccer
