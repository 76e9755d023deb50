#include <soccer/behaviours/behaviours.hpp>
#include <soccer/geometry/areas.hpp>
#include <soccer/tactics/duties.hpp>
#include <soccer/tactics/value.hpp>

#include <algorithm>

namespace soccer::behaviours {
namespace {

/// From 0 to 1: how free a pass from the ball to `place` is, and its receiver.
double openness(const Reading& reading, Vec2 place) {
    constexpr double closing_per_metre = 0.33;  // how far an opponent runs while a pass goes a metre
    constexpr double blur = 1.5, ample_room = 7, crowded = 7, nearest_useful = 6;
    const Vec2 lane = place - reading.focus;
    const double length = lane.length();
    const Vec2 along = lane.with_length(1);
    double clearance = HUGE_VAL, room = ample_room;
    for (const tactics::Figure& opponent : reading.opponents) {
        const Vec2 offset = opponent.position() - reading.focus;
        const double passed_at = std::clamp(offset.dot(along), 0.0, length);
        if (passed_at > 0)
            clearance = std::min(clearance, distance(offset, along * passed_at) - closing_per_metre * passed_at);
        room = std::min(room, distance(opponent.position(), place));
    }
    double company = crowded;
    for (const tactics::Figure& mate : reading.teammates) company = std::min(company, distance(mate.position(), place));
    const double lane_free = 0.3 + 0.7 * tactics::chance_within(clearance / blur);
    return lane_free * (0.6 + 0.4 * room / ample_room) * (0.5 + 0.5 * company / crowded) *
           std::min(length / nearest_useful, 1.0);
}

Vec2 onside(const Reading& reading, Vec2 place) {
    constexpr double onside_by = 1;  // metres
    place.x = std::min(place.x, reading.offside_line - onside_by);
    return tactics::lawful_place(reading, place);
}

/// The best place to receive, within a few strides of `home`.
Vec2 free_place_near(const Reading& reading, Vec2 home) {
    constexpr int directions = 8;
    constexpr double cost_per_metre = 0.015;  // of the value, for the run
    constexpr double loyalty = 1.05, roam = 7;
    const auto value_of = [&](Vec2 place) {
        return openness(reading, place) * tactics::worth_of(place) *
               (1 - cost_per_metre * std::min(distance(place, reading.self.position()), 2 * roam));
    };
    Vec2 best = home;
    double best_value = value_of(home);
    const auto consider = [&](Vec2 place, double favour) {
        place = onside(reading, place);
        if (const double value = favour * value_of(place); value > best_value) {
            best_value = value;
            best = place;
        }
    };
    if (distance(reading.memory.strategy.target, home) < roam) consider(reading.memory.strategy.target, loyalty);
    const Vec2 step = Vec2::polar(1, degrees(360.0 / directions));
    Vec2 along{1, 0};
    for (int i = 0; i < directions; ++i, along = along.rotated(step)) {
        consider(home + along * (roam * 0.45), 1);
        consider(home + along * (roam * 0.9), 1);
    }
    return best;
}

}  // namespace

Offer support(const Reading& reading) {
    constexpr double passing_range = 32, final_third = 25;  // metres
    if (reading.phase != tactics::Phase::attack) return {};
    const tactics::Role role = reading.role();
    Vec2 place = onside(reading, reading.home());
    const double range = distance(place, reading.focus);
    if (range < passing_range && (role != tactics::Role::back || !reading.in_play()))
        place = free_place_near(reading, place);
    const bool stranded = reading.self.position().x > reading.offside_line;
    const bool joins_attack = role == tactics::Role::forward && reading.focus.x > final_third;
    return Strategy{.kind = Strategy::Kind::support,
                    .target = place,
                    .urgent = reading.in_play() && joins_attack,
                    .tolerance = stranded ? 0.3 : std::clamp(range / 20, 0.7, 2.5)};
}

}  // namespace soccer::behaviours
