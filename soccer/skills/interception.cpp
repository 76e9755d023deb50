#include <soccer/geometry/areas.hpp>
#include <soccer/skills/interception.hpp>
#include <soccer/skills/pacing.hpp>
#include <soccer/skills/running.hpp>

#include <algorithm>
#include <cmath>

namespace soccer::skills {
namespace {

/// The best distance at which to receive: clear of a collision, and well within reach.
constexpr double receiving_distance = 0.65;

Turn await_ball(const Situation& now, int cycles) {
    if (now.status.goalie) return face(now, now.ball.position);
    return cycles <= 1 ? face(now, field::their_goal) : turn_to(now, open_stance(now));
}

/// The last cycle before the ball arrives at `offset` from where the player drifts to.
BodyCommand last_step(const Situation& now, Vec2 offset, double power) {
    constexpr double nearest = 0.5, spare = 0.25;  // metres
    const double length = offset.length();
    if (length > nearest && length < now.kickable_distance() - spare) return await_ball(now, 1);
    return side_step(now, offset.with_length(length - receiving_distance), power);
}

/// A ball that it seems unable to stop before a goal line is still tried for, where it comes closest.
int best_chance_before_goal_line(const BallPath& path, const Reach& self) {
    int best = 1;
    for (int cycles = 2; cycles <= BallPath::horizon && std::abs(path.at(cycles).x) < field::half_length; ++cycles) {
        if (self.shortfall(path.at(cycles), cycles) < self.shortfall(path.at(best), best)) best = cycles;
    }
    return best;
}

}  // namespace

BallPath::BallPath(physics::Motion ball, double decay) {
    for (Vec2& point : points_) {
        point = ball.position;
        ball.position += ball.velocity;
        ball.velocity *= decay;
    }
}

int cycles_to_meet(const BallPath& path, const Reach& player, double delay, double margin, int earliest) {
    for (int cycles = earliest; cycles < BallPath::horizon; ++cycles) {
        const Vec2 ball = path.at(cycles);
        if (player.may_reach(ball, cycles) && player.shortfall(ball, cycles, delay) < -margin) return cycles;
    }
    constexpr double slowest = 0.1;  // metres a cycle; it keeps the answer finite
    const double left = player.shortfall(path.at(BallPath::horizon), BallPath::horizon, delay);
    return BallPath::horizon + static_cast<int>(std::max(left, 0.0) / std::max(player.top_speed, slowest));
}

int planned_meeting(const Situation& now, const BallPath& path, const Reach& self) {
    constexpr double next_cycle_margin = 0.08, margin = 0.15;  // metres
    const int frozen = std::max(now.body.tackle_cycles_left, now.body.foul_cycles_left);
    if (self.shortfall(path.at(1), 1, frozen) < -next_cycle_margin) return 1;
    const int sure = cycles_to_meet(path, self, frozen, margin, 2);

    // A ball that slips past is gone for long, so a narrow miss on paper is still worth the stretch.
    constexpr double stretch = 0.15, more_per_cycle = 0.07;  // metres
    constexpr int worth_saving = 3, most_doubtful = 8;       // cycles
    int best = sure;
    double least = HUGE_VAL;
    for (int cycles = 1; cycles <= std::min(sure - worth_saving, BallPath::horizon); ++cycles) {
        const double allowed = stretch + more_per_cycle * std::min(cycles, most_doubtful);
        if (!self.may_reach(path.at(cycles), cycles, allowed)) continue;
        const double missing = self.shortfall(path.at(cycles), cycles, frozen);
        if (missing >= allowed || missing >= least) continue;
        least = missing;
        best = cycles;
    }
    // Unless the gap opens again after it, that was only the tail of a chase.
    const bool slips_past = best < sure && self.shortfall(path.at(best + 2), best + 2, frozen) > least;
    return slips_past ? best : sure;
}

BodyCommand intercept(const Situation& now, bool hands) {
    const BallPath path{{now.ball.position, now.ball.velocity}, now.server->ball_decay};
    Reach self = own_reach(now);
    if (hands) self.radius = std::max(self.radius, now.server->catchable_area_l);
    int cycles = planned_meeting(now, path, self);
    if (std::abs(path.at(cycles).x) > field::half_length) cycles = best_chance_before_goal_line(path, self);

    const double power = affordable_power(now, true);
    const Vec2 offset = path.at(cycles) - self.drifted(cycles);
    // A catch cannot be made backwards, so a goalie who is near enough only turns.
    constexpr double sure_hands = 0.1;  // metres
    if (hands && cycles == 1 && offset.length() < self.radius - sure_hands) return face(now, path.at(1));
    if (cycles == 1) return last_step(now, offset, power);
    const double needed = offset.length() - receiving_distance;
    if (needed <= 0) return await_ball(now, cycles);

    // Covering the ground early leaves the last cycles for corrections.
    constexpr double eagerness = 1.6;
    constexpr int shuffle_cycles = 3;
    const double cosine = offset.dot(self.facing) / offset.length();
    const double stepping = self.side_step(cycles, cosine);
    const double turning = self.sprint_turning(cycles, cosine);
    const auto power_for = [&](double range) {
        return std::min(power, now.server->max_dash_power * eagerness * needed / range);
    };
    if (stepping > turning || (cycles <= shuffle_cycles && stepping > needed)) {
        return Dash{power_for(stepping), offset.direction() - now.self.body};
    }
    return stride(now, offset.direction(), power_for(turning));
}

std::optional<Catch> catch_ball(const Situation& now, double least_chance) {
    constexpr double clear_of_line = -0.3;  // metres; a catch outside the area is a fault
    const Mode mode = now.status.mode.kind;
    if (!now.status.goalie || !now.ball.known || (mode != Mode::play_on && mode != Mode::penalty_taken)) return {};
    const bool at_their_end = mode == Mode::penalty_taken && now.ball.position.x > 0;
    if (!field::in_our_penalty_area(now.ball.position * (at_their_end ? -1 : 1), clear_of_line)) return {};
    const ServerParams& server = *now.server;
    const Vec2 ball = physics::in_body_axes(now.ball.position, now.self.position, now.self.body);
    // The rectangle reaches furthest along its diagonal, so a distant ball is caught slightly askew.
    const Angle askew = radians(std::atan(0.4 * server.catchable_area_w / server.catchable_area_l));
    std::optional<Catch> best;
    for (const Angle off : {Angle{}, askew, -askew}) {
        const Catch attempt{physics::catch_direction({ball.direction() + off}, server)};
        const double chance = physics::catch_chance(attempt, ball, now.own_type(), server);
        if (chance <= least_chance) continue;
        least_chance = chance;
        best = attempt;
    }
    return best;
}

}  // namespace soccer::skills
