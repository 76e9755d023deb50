#pragma once

#include <soccer/geometry/vec2.hpp>

#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>

namespace soccer::pitch {

/// The kinds of chance that the server knows. The standard distributions differ between libraries, and these do not.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_{seed} {}

    double between(double low, double high) { return low + (high - low) * unit(); }
    bool chance(double probability) { return probability >= 1 || (probability > 0 && unit() < probability); }
    /// 0 to count - 1.
    std::size_t pick(std::size_t count) { return engine_() % count; }
    Angle direction() { return degrees(between(-180, 180)); }

    /// A vector in any direction, of any length up to `longest`.
    Vec2 noise(double longest) {
        if (longest == 0) return {};
        const double length = between(0, longest);
        return Vec2::polar(length, direction());
    }

    double normal(double mean, double deviation) {
        const double radius = std::sqrt(-2 * std::log(1 - unit()));
        return mean + deviation * radius * direction().cos();
    }

private:
    double unit() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

    std::mt19937_64 engine_;
};

}  // namespace soccer::pitch
