#include <soccer/geometry/areas.hpp>
#include <soccer/skills/dribbling.hpp>
#include <soccer/skills/kicking.hpp>
#include <soccer/skills/pacing.hpp>
#include <soccer/tactics/options.hpp>
#include <soccer/tactics/value.hpp>

#include <array>

namespace soccer::tactics {
namespace {

constexpr std::array run_lengths{3, 5, 8, 13};  // cycles

/// Running on to a ball that rolls with `velocity` and is met at `meeting`.
Option run_with(const Reading& reading, Strategy::Kind kind, Vec2 velocity, Vec2 meeting, int cycles) {
    // Opponents near a dribbler are already on their way, and can tackle.
    constexpr double reaction = 0.7, tackling_reach = 0.65;
    constexpr double inside_lines = 0.6, more_per_cycle = 0.08;  // metres
    if (!field::on_pitch(meeting, -inside_lines - more_per_cycle * cycles)) return {};
    // A short run only puts off meeting the opponents, and would otherwise always look the better for it.
    constexpr double credit_per_cycle = 0.007;
    const Risk risk = risk_of(reading, {{reading.now.ball.position, velocity}, cycles, reaction, tackling_reach});
    return {{.kind = kind, .target = meeting, .ball_speed = velocity.length(), .chance = risk.survival},
            expected_value(reading, risk, prospect_at(reading, meeting, cycles) * (1 + credit_per_cycle * cycles))};
}

/// Leaving the ball to roll saves the cycle that a touch costs.
Option best_carry(const Reading& reading) {
    constexpr double least_speed = 0.3, within_reach_by = 0.35, least_pace = 0.75;
    constexpr double steadiness = 1.03;  // so that noise alone does not prompt another touch
    const Situation& now = reading.now;
    Option best;
    if (now.ball.velocity.length() < least_speed) return best;
    for (const int cycles : {2, 3, 4, 6, 8, 11}) {
        const Vec2 meeting = reading.path.at(cycles);
        if (reading.self.reach.shortfall(meeting, cycles) > -within_reach_by) continue;
        // A runner who would overtake the ball needs another touch.
        const Vec2 route = meeting - reading.self.reach.drifted(cycles);
        if (route.length() < least_pace * reading.self.reach.sprint(cycles)) continue;
        if (!skills::run_beside_ball(now, meeting)) continue;
        best.keep_better(run_with(reading, Strategy::Kind::carry, now.ball.velocity, meeting, cycles));
    }
    if (best.value > 0) best.value *= steadiness;
    return best;
}

}  // namespace

Option best_dribble(const Reading& reading) {
    constexpr int directions = 16;
    const Situation& now = reading.now;
    const skills::KickRange kicks = skills::kick_range(now);
    const Vec2 step = Vec2::polar(1, degrees(360.0 / directions));
    Option best = best_carry(reading);
    Vec2 along = reading.self.reach.facing;
    for (int i = 0; i < directions; ++i, along = along.rotated(step)) {
        for (const int cycles : run_lengths) {
            for (const double side : {-1.0, 1.0}) {
                const auto touch = skills::touch_ahead(now, reading.self.reach, along, cycles, side);
                if (!touch || !kicks.allows(touch->velocity)) continue;
                best.keep_better(run_with(reading, Strategy::Kind::dribble, touch->velocity, touch->meeting, cycles));
            }
        }
    }
    return best;
}

skills::Tees usable_tees(const Reading& reading) {
    return reading.in_play() ? skills::tees(reading.now) : skills::Tees{};
}

double chance_to_keep(const Reading& reading, const skills::Tee& tee) {
    // An opponent who can kick the ball now will, and the two kicks add up.
    constexpr double kept_in_a_duel = 0.3;
    const double duel = reading.opponent_meets() == 0 && reading.opponents[0].frozen == 0 ? kept_in_a_duel : 1;
    return duel * (1 - tee.exposure);
}

Option holding(const Reading& reading) {
    // Standing on the ball gains nothing and lets the defence settle.
    constexpr double at_first = 0.9, loss_per_cycle = 0.015;
    const Vec2 place = reading.now.self.position;
    Risk risk{0, place};
    for (const skills::Tee& tee : usable_tees(reading))
        risk.survival = std::max(risk.survival, chance_to_keep(reading, tee));
    const double patience = at_first / (1 + loss_per_cycle * reading.memory.cycles_on_ball);
    return {{.kind = Strategy::Kind::hold, .target = field::their_goal, .chance = risk.survival},
            expected_value(reading, risk, patience * prospect_at(reading, place, 2))};
}

}  // namespace soccer::tactics
