#include <soccer/protocol/quantisation.hpp>
#include <soccer/world/sensor_bounds.hpp>

#include <algorithm>
#include <cmath>

namespace soccer {

Interval distance_bounds(double reported, double log_step, double focus_distance) {
    constexpr double rounding = seen_distance_step / 2;
    const Interval unrounded{std::max(reported - rounding, 0.0), reported + rounding};
    if (log_step <= 0) return unrounded;
    if (focus_distance == 0) {
        // Before its rounding to 0.1 the reading was exp(k * log_step), for a whole k between these two.
        const double first = unrounded.low > 0 ? std::ceil(std::log(unrounded.low) / log_step) : -HUGE_VAL;
        const double last = std::floor(std::log(unrounded.high) / log_step);
        if (first <= last) return {std::exp((first - 0.5) * log_step), std::exp((last + 0.5) * log_step)};
    }
    // The reading's error is the mean of those of two distances, the second at most focus_distance longer.
    const double share = std::min(std::expm1(log_step / 2), 0.5);
    const double extra = share * focus_distance / 2;
    return {std::max(unrounded.low - extra, 0.0) / (1 + share), (unrounded.high + extra) / (1 - share)};
}

Interval truncated_angle_bounds(Angle reported) {
    const double whole = reported.degrees();
    return {whole > 0 ? whole : whole - 1, whole < 0 ? whole : whole + 1};
}

std::optional<ChangeBounds> change_bounds(const Seen& seen) {
    if (!seen.change || seen.distance <= 0) return std::nullopt;
    return ChangeBounds{
        Interval::around(seen.change->distance / seen.distance, distance_change_step / 2),
        Interval::around(seen.change->degrees, direction_change_step / 2) * (1 / Angle::degrees_per_radian)};
}

std::optional<Angle> face_from_lines(const Sighting& sighting) {
    if (sighting.lines.empty()) return std::nullopt;
    // Two lines are seen only from outside, and the gaze leaves the pitch through the farther.
    const SeenLine& line = *std::max_element(sighting.lines.begin(), sighting.lines.end(),
                                             [](const Seen& a, const Seen& b) { return a.distance < b.distance; });
    if (line.direction.degrees() == 0) return std::nullopt;  // along the line, either way
    return heading_to(line.line) - line.direction + degrees(line.direction.degrees() < 0 ? -90 : 90);
}

Vec2 sensed_velocity(const SenseBody& body, Angle face) {
    return Vec2::polar(body.speed, face + degrees(truncated_angle_bounds(body.speed_direction).middle()));
}

bool must_be_seen(Vec2 offset, double slack, Angle face, ViewWidth width, const ServerParams& server) {
    const double range = offset.length();
    if (range + slack < server.visible_distance) return true;
    if (range <= slack) return false;
    const double spare = cone_degrees(width, server.visible_angle) / 2 - (offset.direction() - face).abs();
    return spare > 0 && range * degrees(std::min(spare, 90.0)).sin() > slack;
}

}  // namespace soccer
