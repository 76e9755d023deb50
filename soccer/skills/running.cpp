#include <soccer/geometry/areas.hpp>
#include <soccer/physics/running.hpp>
#include <soccer/skills/running.hpp>

#include <algorithm>
#include <cmath>

namespace soccer::skills {
namespace {

double acceleration_per_power(const Situation& now) { return now.own_type().dash_power_rate * now.body.effort; }

double turn_inertia(const Situation& now) { return physics::turn_inertia(now.self.velocity.length(), now.own_type()); }

}  // namespace

Turn turn_to(const Situation& now, Angle direction) {
    const double moment = (direction - now.self.body).degrees() * turn_inertia(now);
    return {std::clamp(moment, now.server->minmoment, now.server->maxmoment)};
}

Turn face(const Situation& now, Vec2 point) {
    return turn_to(now, (point - now.self.position - now.self.velocity).direction());
}

Angle open_stance(const Situation& now) {
    constexpr double furthest_from_ball = 80;  // degrees
    const Angle forward = (field::their_goal - now.self.position).direction();
    const Angle ball = (now.ball.position - now.self.position).direction();
    return ball + degrees(std::clamp((forward - ball).degrees(), -furthest_from_ball, furthest_from_ball));
}

BodyCommand stride(const Situation& now, Angle direction, double power) {
    constexpr double straight_enough = 2;  // degrees
    constexpr double sharp_turn = 75;      // beyond this, the legs add next to no speed
    const ServerParams& server = *now.server;
    const Angle turn = direction - now.self.body;
    if (turn.abs() < straight_enough) return Dash{power};

    // The body turns by the difference between the legs' thrusts, over the width of the player.
    const double difference = std::abs(turn.radians()) * 2 * now.own_type().player_size / acceleration_per_power(now);
    const double outer = std::min({power + difference / 2, 2 * power, server.max_dash_power});
    const double inner = std::max(outer - difference, -power * server.back_dash_rate);
    const double by_legs = turn.abs() * (outer - inner) / difference;
    const double by_turning = std::min(turn.abs(), server.maxmoment / turn_inertia(now));
    if (by_turning > by_legs + straight_enough || (turn.abs() > sharp_turn && by_turning >= by_legs)) {
        return turn_to(now, direction);
    }
    const Dash outer_leg{outer};
    const Dash inner_leg = inner >= 0 ? Dash{inner} : Dash{-inner / server.back_dash_rate, degrees(180)};
    return turn.degrees() > 0 ? LegDash{outer_leg, inner_leg} : LegDash{inner_leg, outer_leg};
}

Dash side_step(const Situation& now, Vec2 offset, double power) {
    const Angle direction = offset.direction() - now.self.body;
    const double rate = acceleration_per_power(now) * physics::dash_direction_rate(direction, *now.server);
    return {std::min(power, offset.length() / rate), direction};
}

BodyCommand run_to(const Situation& now, Vec2 target, double tolerance, double power, Angle stance) {
    constexpr double shuffle_range = 1.2;  // metres that are covered without turning away from the play
    constexpr double well_faced = 45;      // degrees
    const double decay = now.own_type().player_decay;
    const Vec2 offset = target - physics::resting_place({now.self.position, now.self.velocity}, decay);
    if (offset.length() < tolerance) return turn_to(now, stance);
    const Vec2 last_push = offset * (1 - decay);
    if (offset.length() < shuffle_range && (stance - now.self.body).abs() < well_faced) {
        return side_step(now, last_push, power);
    }
    return stride(now, offset.direction(), std::min(power, last_push.length() / acceleration_per_power(now)));
}

}  // namespace soccer::skills
