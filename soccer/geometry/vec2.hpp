#pragma once

#include <soccer/geometry/angle.hpp>

#include <cmath>

namespace soccer {

constexpr double square(double value) { return value * value; }

/// A point in metres, or a velocity in metres a cycle.
struct Vec2 {
    double x = 0;
    double y = 0;

    static Vec2 polar(double length, Angle direction) { return {length * direction.cos(), length * direction.sin()}; }

    constexpr double length_squared() const { return x * x + y * y; }
    double length() const { return std::sqrt(length_squared()); }
    Angle direction() const { return radians(std::atan2(y, x)); }
    constexpr double dot(Vec2 other) const { return x * other.x + y * other.y; }
    constexpr double cross(Vec2 other) const { return x * other.y - y * other.x; }
    /// Turned by +90 degrees.
    constexpr Vec2 perpendicular() const { return {-y, x}; }
    /// Turned by the direction of `unit`, which spares the sine and cosine when many vectors turn alike.
    constexpr Vec2 rotated(Vec2 unit) const { return {x * unit.x - y * unit.y, x * unit.y + y * unit.x}; }
    Vec2 rotated(Angle by) const { return rotated(polar(1, by)); }
    /// The zero vector stays zero.
    Vec2 with_length(double wanted) const {
        const double now = length();
        return now > 0 ? *this * (wanted / now) : Vec2{};
    }
    Vec2 capped(double longest) const { return length_squared() > square(longest) ? with_length(longest) : *this; }

    constexpr Vec2 operator-() const { return {-x, -y}; }
    constexpr Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
    constexpr Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
    constexpr Vec2 operator*(double factor) const { return {x * factor, y * factor}; }
    constexpr Vec2 operator/(double divisor) const { return {x / divisor, y / divisor}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
    constexpr Vec2& operator*=(double factor) { return *this = *this * factor; }
    friend constexpr Vec2 operator*(double factor, Vec2 vector) { return vector * factor; }
    friend constexpr bool operator==(Vec2, Vec2) = default;
};

constexpr double distance_squared(Vec2 a, Vec2 b) { return (a - b).length_squared(); }
inline double distance(Vec2 a, Vec2 b) { return (a - b).length(); }

}  // namespace soccer
