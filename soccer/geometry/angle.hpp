#pragma once

#include <cmath>
#include <numbers>

namespace soccer {

/// A direction, always within -180..180 degrees. 0 is +x and 90 is +y, which is clockwise on a monitor.
class Angle {
public:
    static constexpr double degrees_per_radian = 180 / std::numbers::pi;

    constexpr Angle() = default;

    static Angle from_degrees(double value) {
        if (value > 180) value -= 360;
        if (value < -180) value += 360;
        return Angle{std::abs(value) > 180 ? std::remainder(value, 360) : value};
    }
    static Angle from_radians(double value) { return from_degrees(value * degrees_per_radian); }

    constexpr double degrees() const { return degrees_; }
    constexpr double radians() const { return degrees_ / degrees_per_radian; }
    /// The size of the angle in degrees, 0..180.
    double abs() const { return std::abs(degrees_); }
    double cos() const { return std::cos(radians()); }
    double sin() const { return std::sin(radians()); }
    Angle reversed() const { return from_degrees(degrees_ + 180); }

    constexpr Angle operator-() const { return Angle{-degrees_}; }
    Angle& operator+=(Angle other) { return *this = *this + other; }
    Angle& operator-=(Angle other) { return *this = *this - other; }
    friend Angle operator+(Angle a, Angle b) { return from_degrees(a.degrees_ + b.degrees_); }
    friend Angle operator-(Angle a, Angle b) { return from_degrees(a.degrees_ - b.degrees_); }
    friend constexpr bool operator==(Angle, Angle) = default;

private:
    explicit constexpr Angle(double degrees) : degrees_{degrees} {}

    double degrees_ = 0;
};

inline Angle degrees(double value) { return Angle::from_degrees(value); }
inline Angle radians(double value) { return Angle::from_radians(value); }

}  // namespace soccer
