#include <soccer/behaviours/behaviours.hpp>
#include <soccer/geometry/areas.hpp>
#include <soccer/tactics/duties.hpp>
#include <soccer/tactics/value.hpp>

#include <algorithm>

namespace soccer::behaviours {
namespace {

/// What it is worth to offer itself at `place`: a pass must get there, and teammates should offer other things.
double value_of_offer(const Reading& reading, Vec2 place) {
    constexpr double crowded = 7, nearest_useful = 6;          // metres
    constexpr double pass_speed = 2;                           // on average over its flight
    constexpr double when_blocked = 0.35, when_crowded = 0.5;  // of the value
    const double length = distance(place, reading.focus);
    double company = crowded;
    for (const tactics::Figure& mate : reading.teammates) company = std::min(company, distance(mate.position(), place));
    constexpr int longest_flight = 7;  // cycles; from further off, the ball comes by way of someone else
    const int flight = std::min(static_cast<int>(length / pass_speed), longest_flight);
    return std::max(tactics::prospect_at(reading, place, flight), tactics::worth_of(place) / 2) *
           std::lerp(when_blocked, 1.0, tactics::lane_is_open(reading, reading.focus, place)) *
           std::lerp(when_crowded, 1.0, company / crowded) * std::min(length / nearest_useful, 1.0);
}

Vec2 onside(const Reading& reading, Vec2 place) {
    constexpr double onside_by = 1.2;  // metres
    place.x = std::min(place.x, reading.offside_line - onside_by);
    return tactics::lawful_place(reading, place);
}

/// The best place to receive, within a few strides of `home`.
Vec2 free_place_near(const Reading& reading, Vec2 home) {
    constexpr int directions = 8;
    constexpr double cost_per_metre = 0.01;  // of the value, for the run
    constexpr double loyalty = 1.1, roam = 7;
    const auto value_of = [&](Vec2 place) {
        return value_of_offer(reading, place) *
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
        for (const double share : {0.45, 0.9}) consider(home + along * (roam * share), 1);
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
    // Opponents must stand off from a restart, so a teammate who comes short is always free.
    constexpr double short_pass = 5.5;
    const bool comes_short = !reading.in_play() && !reading.now.status.is_ours(Mode::goal_kick) &&
                             !reading.now.status.ball_held_by && tactics::teammates_nearer_ball(reading) == 1;
    if (comes_short) {
        const Vec2 ball = reading.now.ball.position;
        const Vec2 inwards = Vec2{0, -ball.y}.capped(short_pass);
        place = onside(reading, ball + (reading.self.position() + inwards - ball).with_length(short_pass));
    }
    const bool stranded = reading.self.position().x > reading.offside_line;
    const bool joins_attack = role == tactics::Role::forward && reading.focus.x > final_third;
    return Strategy{.kind = Strategy::Kind::support,
                    .target = place,
                    .urgent = reading.in_play() && (joins_attack || (stranded && range < passing_range)),
                    .tolerance = stranded ? 0.3 : reading.tolerance_at(place)};
}

}  // namespace soccer::behaviours
