#pragma once

#include <soccer/geometry/vec2.hpp>
#include <soccer/protocol/params.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace soccer {

/// A flag or a goal, in the server's coordinates.
struct Landmark {
    std::string_view name;  ///< As in `see`, without the parentheses: `f t l 10`, `g r`.
    Vec2 position;          ///< With goals of the default width; see landmark_position().

    constexpr bool is_goal() const { return name[0] == 'g'; }
    constexpr bool is_goal_post() const { return name[2] == 'g'; }
};

/// An index into `landmarks`.
using LandmarkId = std::uint8_t;

/// In the order in which the server lists them.
// clang-format off
inline constexpr std::array<Landmark, 55> landmarks{{
    {"f c", {0, 0}}, {"f c t", {0, -34}}, {"f c b", {0, 34}},
    {"f r t", {52.5, -34}}, {"f r b", {52.5, 34}}, {"f l t", {-52.5, -34}}, {"f l b", {-52.5, 34}},
    {"f g r b", {52.5, 7.01}}, {"g r", {52.5, 0}}, {"f g r t", {52.5, -7.01}},
    {"f g l b", {-52.5, 7.01}}, {"g l", {-52.5, 0}}, {"f g l t", {-52.5, -7.01}},
    {"f p r b", {36, 20.16}}, {"f p r c", {36, 0}}, {"f p r t", {36, -20.16}},
    {"f p l b", {-36, 20.16}}, {"f p l c", {-36, 0}}, {"f p l t", {-36, -20.16}},
    {"f t 0", {0, -39}},
    {"f t r 10", {10, -39}}, {"f t r 20", {20, -39}}, {"f t r 30", {30, -39}}, {"f t r 40", {40, -39}},
    {"f t r 50", {50, -39}},
    {"f t l 10", {-10, -39}}, {"f t l 20", {-20, -39}}, {"f t l 30", {-30, -39}}, {"f t l 40", {-40, -39}},
    {"f t l 50", {-50, -39}},
    {"f b 0", {0, 39}},
    {"f b r 10", {10, 39}}, {"f b r 20", {20, 39}}, {"f b r 30", {30, 39}}, {"f b r 40", {40, 39}},
    {"f b r 50", {50, 39}},
    {"f b l 10", {-10, 39}}, {"f b l 20", {-20, 39}}, {"f b l 30", {-30, 39}}, {"f b l 40", {-40, 39}},
    {"f b l 50", {-50, 39}},
    {"f r 0", {57.5, 0}},
    {"f r t 10", {57.5, -10}}, {"f r t 20", {57.5, -20}}, {"f r t 30", {57.5, -30}},
    {"f r b 10", {57.5, 10}}, {"f r b 20", {57.5, 20}}, {"f r b 30", {57.5, 30}},
    {"f l 0", {-57.5, 0}},
    {"f l t 10", {-57.5, -10}}, {"f l t 20", {-57.5, -20}}, {"f l t 30", {-57.5, -30}},
    {"f l b 10", {-57.5, 10}}, {"f l b 20", {-57.5, 20}}, {"f l b 30", {-57.5, 30}},
}};
// clang-format on

std::optional<LandmarkId> find_landmark(std::string_view name);

/// In the server's coordinates. The posts follow its `goal_width`.
inline Vec2 landmark_position(LandmarkId id, const ServerParams& server) {
    const Landmark& landmark = landmarks[id];
    if (!landmark.is_goal_post()) return landmark.position;
    return {landmark.position.x, std::copysign(server.goal_width / 2, landmark.position.y)};
}

/// The four lines round the pitch, by their letters in `see`.
enum class Line : char { left = 'l', right = 'r', top = 't', bottom = 'b' };

/// The heading from the centre spot straight to the line, in the server's coordinates.
inline Angle heading_to(Line line) {
    return degrees(line == Line::right ? 0 : line == Line::bottom ? 90 : line == Line::left ? 180 : -90);
}

}  // namespace soccer
