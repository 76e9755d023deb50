#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace soccer {

enum class ViewWidth : std::uint8_t { narrow, normal, wide };

/// A `see` comes when this many cycles have passed since the last.
constexpr int cycles_between_sightings(ViewWidth width) { return static_cast<int>(width) + 1; }

/// The whole cone, given the server's `visible_angle`: 60, 120 or 180 degrees by default.
constexpr double cone_degrees(ViewWidth width, double visible_angle) {
    return visible_angle * 2 / 3 * cycles_between_sightings(width);
}

constexpr std::string_view to_text(ViewWidth width) {
    return std::array<std::string_view, 3>{"narrow", "normal", "wide"}[static_cast<std::size_t>(width)];
}

constexpr std::optional<ViewWidth> parse_view_width(std::string_view word) {
    for (const ViewWidth width : {ViewWidth::narrow, ViewWidth::normal, ViewWidth::wide}) {
        if (word == to_text(width)) return width;
    }
    return std::nullopt;
}

}  // namespace soccer
