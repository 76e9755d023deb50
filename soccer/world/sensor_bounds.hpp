#pragma once

#include <soccer/protocol/sense_body.hpp>
#include <soccer/protocol/sighting.hpp>

/// What a quantised reading says about the truth: the exact inverse of soccer/protocol/quantisation.hpp.
namespace soccer {

struct Interval {
    double low = 0;
    double high = 0;

    static constexpr Interval around(double centre, double radius) { return {centre - radius, centre + radius}; }

    constexpr double middle() const { return (low + high) / 2; }
    constexpr double width() const { return high - low; }
    /// Of a value spread evenly over it.
    constexpr double variance() const { return width() * width() / 12; }
    constexpr bool contains(double value) const { return low <= value && value <= high; }
    constexpr Interval operator+(double shift) const { return {low + shift, high + shift}; }
    /// For a factor that is not negative.
    constexpr Interval operator*(double factor) const { return {low * factor, high * factor}; }
};

/// A seen direction is within this many degrees of the true one.
inline constexpr double seen_direction_error = 0.5;

/// The true distances that `see` reports as `reported`. `log_step` is the server's `quantize_step` for the ball and
/// players, and `quantize_step_l` for landmarks. With the focus point moved away the bounds still hold, but are loose.
Interval distance_bounds(double reported, double log_step, double focus_distance = 0);

/// The true degrees behind an angle that `sense_body` has truncated: the neck and the direction of the speed.
Interval truncated_angle_bounds(Angle reported);

/// An object's velocity relative to the observer, as shares of its true distance.
struct ChangeBounds {
    Interval away;
    Interval clockwise;
};
/// Absent when the sighting carries no change values.
std::optional<ChangeBounds> change_bounds(const Seen& seen);

/// The direction of the face in the server's coordinates, to within seen_direction_error, if the lines give it.
/// From outside the pitch a single line can give the reverse.
std::optional<Angle> face_from_lines(const Sighting& sighting);

/// The player's own velocity, from the middle of the sensed bounds.
Vec2 sensed_velocity(const SenseBody& body, Angle face);

/// Whether something at `offset` from the observer, give or take `slack` metres, must show up in a sighting.
bool must_be_seen(Vec2 offset, double slack, Angle face, ViewWidth width, const ServerParams& server);

}  // namespace soccer
