#pragma once

#include <soccer/geometry/vec2.hpp>

#include <cstdint>

namespace soccer {

enum class Side : std::uint8_t { left, right };

constexpr Side opposite(Side side) { return side == Side::left ? Side::right : Side::left; }
constexpr char letter(Side side) { return side == Side::left ? 'l' : 'r'; }

/// Between the server's coordinates and those in which `side` attacks towards +x. It is its own inverse.
constexpr Vec2 mirrored_for(Side side, Vec2 vector) { return side == Side::left ? vector : -vector; }
inline Angle mirrored_for(Side side, Angle direction) { return side == Side::left ? direction : direction.reversed(); }

}  // namespace soccer
