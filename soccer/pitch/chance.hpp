#pragma once

#include <devs/random.hpp>
#include <soccer/geometry/vec2.hpp>

namespace soccer::pitch {

inline Angle any_direction(devs::Random& random) { return degrees(random.uniform(-180, 180)); }

/// The server's kind of noise: a vector in any direction, of any length up to `longest`.
inline Vec2 noise(double longest, devs::Random& random) {
    if (longest == 0) return {};
    const double length = random.uniform(0, longest);
    return Vec2::polar(length, any_direction(random));
}

}  // namespace soccer::pitch
