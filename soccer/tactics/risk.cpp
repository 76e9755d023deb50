#include <soccer/geometry/areas.hpp>
#include <soccer/tactics/risk.hpp>

#include <algorithm>
#include <cmath>

namespace soccer::tactics {
namespace {

/// A margin of this many standard deviations is as good as safe.
constexpr double safe_margin = 3;

/// The standard deviation of a race's outcome, in metres.
double race_spread(const Figure& opponent, int cycles) {
    constexpr double at_once = 0.14, per_cycle = 0.04, per_doubt = 0.6;
    return at_once + per_cycle * cycles + per_doubt * opponent.doubt;
}

/// Whoever is out of sight near the ball has more likely come nearer than gone away.
double reaction_of(const Figure& opponent, double reaction) {
    constexpr double gained_per_cycle_unseen = 0.3, most_gained = 2.5;
    if (opponent.frozen > 0) return std::max(reaction, opponent.frozen);
    return reaction - std::min(gained_per_cycle_unseen * opponent.age, most_gained);
}

}  // namespace

double chance_within(double margin) {
    constexpr double logistic_to_normal = 1.7;
    return 1 / (1 + std::exp(-logistic_to_normal * margin));
}

double lane_is_open(const Reading& reading, Vec2 from, Vec2 to) {
    constexpr double closing_per_metre = 0.36;  // how far an opponent runs while a pass goes a metre
    constexpr double blur = 1.5;                // metres
    const double length = distance(from, to);
    const Vec2 along = (to - from).with_length(1);
    double clearance = safe_margin * blur;
    for (const Figure& opponent : reading.opponents) {
        const Vec2 offset = opponent.position() - from;
        const double passed_at = std::min(offset.dot(along), length);
        if (passed_at <= 0) continue;
        clearance = std::min(clearance, distance(offset, along * passed_at) - closing_per_metre * passed_at);
    }
    return chance_within(clearance / blur);
}

Risk risk_of(const Reading& reading, const Flight& flight) {
    constexpr double goalies_extra_reach = 0.2;  // metres
    const double decay = reading.now.server->ball_decay;
    const Vec2 along = flight.ball.velocity.with_length(1);
    Risk risk;
    double gravest = 0;
    for (const Figure& opponent : reading.opponents) {
        const double delay = reaction_of(opponent, flight.reaction);
        const double head_start = std::max(-delay, 0.0);
        const double slack = safe_margin * race_spread(opponent, flight.cycles) + flight.extra_reach;
        const double furthest = opponent.reach.radius + opponent.reach.top_speed * (flight.cycles + head_start) + slack;
        if (std::abs(along.cross(opponent.position() - flight.ball.position)) > furthest) continue;

        double least = safe_margin;
        physics::Motion ball = flight.ball;
        Vec2 place;
        int when = 1;
        for (int cycles = 1; cycles <= flight.cycles && least > -safe_margin; ++cycles) {
            ball = {ball.position + ball.velocity, ball.velocity * decay};
            const double spread = race_spread(opponent, cycles);
            const bool hands = opponent.goalie && field::in_their_penalty_area(ball.position);
            const double extra = flight.extra_reach + (hands ? goalies_extra_reach : 0);
            if (!opponent.reach.may_reach(ball.position, cycles + head_start, least * spread + extra + 1)) continue;
            const double margin = (opponent.reach.shortfall(ball.position, cycles, delay) - extra) / spread;
            if (margin >= least) continue;
            if (least > 0) {
                place = ball.position;
                when = cycles;
            }
            least = margin;
        }
        if (least >= safe_margin) continue;
        const double missed = chance_within(least);
        risk.survival *= missed;
        // Of two who may both get the ball, the earlier does.
        if (const double gravity = (1 - missed) / when; gravity > gravest) {
            gravest = gravity;
            risk.lost_at = place;
        }
    }
    return risk;
}

}  // namespace soccer::tactics
