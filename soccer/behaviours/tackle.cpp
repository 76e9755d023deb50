#include <soccer/behaviours/behaviours.hpp>
#include <soccer/geometry/areas.hpp>
#include <soccer/tactics/options.hpp>
#include <soccer/tactics/value.hpp>

namespace soccer::behaviours {
namespace {

/// What it is worth to knock the ball away with this velocity.
double value_of_knock(const Reading& reading, Vec2 velocity) {
    const Situation& now = reading.now;
    const Vec2 ball = now.ball.position;
    const Vec2 rest = physics::resting_place({ball, velocity}, now.server->ball_decay);
    if (std::abs(rest.x) > field::half_length) {
        const double line = std::copysign(field::half_length, rest.x);
        const Vec2 crossing = ball + velocity * ((line - ball.x) / velocity.x);
        const double wide_by = std::abs(crossing.y) - now.server->goal_width / 2;
        constexpr double safely_wide = 3;  // metres
        if (line < 0 && wide_by < safely_wide) return -tactics::chance_within(1 - wide_by) - tactics::worth_of(-ball);
        if (line > 0 && wide_by < 0) {
            return tactics::goal_chance(reading, ball, crossing, velocity.length(), tactics::reaction_to_kick);
        }
    }
    const tactics::Option pass = tactics::pass_with(reading, velocity, tactics::reaction_to_kick, 1);
    if (pass.exists()) return pass.value;
    // Out of play it is their ball, but our defence has time to form.
    constexpr double worth_of_restart = 0.7;
    constexpr int rolls_for = 8;  // cycles
    const Vec2 out = field::nearest_on_pitch(rest);
    return tactics::expected_value(reading,
                                   tactics::risk_of(reading, {{ball, velocity}, rolls_for, tactics::reaction_to_kick}),
                                   -worth_of_restart * tactics::worth_of(-out));
}

/// A tackle leaves the player on the ground for a second, so it needs good odds unless all else is lost.
double odds_needed(const Reading& reading) {
    constexpr double last_ditch = 0.2, in_their_half = 0.65, usual = 0.82, never = 2;
    const int ours = std::min(reading.self.meets, reading.teammate_meets());
    if (reading.goal_threatened() && reading.path.at(ours).x < -field::half_length) return last_ditch;
    const int theirs = reading.opponent_meets();
    if (theirs > 0 && (theirs >= ours || theirs > 2)) return never;
    if (reading.teammate_meets() == 0) return never;
    return reading.now.ball.position.x > 0 ? in_their_half : usual;
}

}  // namespace

Offer tackle(const Reading& reading) {
    constexpr int widest = 120, step = 10;  // degrees
    const Situation& now = reading.now;
    if (!reading.in_play() || reading.must_not_touch() || !now.ball.known || now.ball.age > 1) return {};
    const Vec2 ball = physics::in_body_axes(now.ball.position, now.self.position, now.self.body);
    if (physics::tackle_chance(ball, false, *now.server) < odds_needed(reading)) return {};

    tactics::Option best;
    for (int direction = -widest; direction <= widest; direction += step) {
        const Vec2 push = physics::tackle_acceleration(degrees(direction), ball, *now.server).rotated(now.self.body);
        const Vec2 velocity = physics::accelerated(now.ball.velocity, push, physics::ball_dynamics(*now.server));
        best.keep_better({{.kind = Strategy::Kind::tackle, .target = now.ball.position + push * 10},
                          value_of_knock(reading, velocity)});
    }
    return best.strategy;
}

}  // namespace soccer::behaviours
