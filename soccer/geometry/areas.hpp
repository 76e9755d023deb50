#pragma once

#include <soccer/geometry/field.hpp>
#include <soccer/geometry/vec2.hpp>

#include <algorithm>
#include <cmath>

/// Places on the pitch, for a team that attacks towards +x. A positive `margin` makes an area larger.
namespace soccer::field {

inline constexpr Vec2 our_goal{-half_length, 0};
inline constexpr Vec2 their_goal{half_length, 0};
/// The x of the front edge of their penalty area.
inline constexpr double penalty_line = half_length - penalty_area_length;

inline bool on_pitch(Vec2 point, double margin = 0) {
    return std::abs(point.x) < half_length + margin && std::abs(point.y) < half_width + margin;
}

inline bool in_their_penalty_area(Vec2 point, double margin = 0) {
    return point.x > penalty_line - margin && std::abs(point.y) < penalty_area_half_width + margin;
}

inline bool in_our_penalty_area(Vec2 point, double margin = 0) { return in_their_penalty_area(-point, margin); }

inline Vec2 nearest_on_pitch(Vec2 point, double margin = 0) {
    return {std::clamp(point.x, -half_length - margin, half_length + margin),
            std::clamp(point.y, -half_width - margin, half_width + margin)};
}

}  // namespace soccer::field
