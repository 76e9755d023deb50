#include <soccer/agent/simple_planner.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace soccer {
namespace {

Strategy simple_strategy(Strategy::Kind kind, Vec2 target) { return {.kind = kind, .target = target}; }

/// Where each shirt number stands at a kick-off: a 4-3-3.
Vec2 simple_kick_off_place(const GameStatus& status) {
    constexpr std::array<Vec2, field::team_size + 1> places{{{},
                                                             {-36, 0},
                                                             {-28, -6},
                                                             {-28, 6},
                                                             {-26, -19},
                                                             {-26, 19},
                                                             {-18, 0},
                                                             {-14, -13},
                                                             {-14, 13},
                                                             {-2, -20},
                                                             {-2, 20},
                                                             {-10, 0}}};
    constexpr Vec2 in_goal{-50, 0};
    return status.goalie ? in_goal : places[static_cast<std::size_t>(status.unum)];
}

/// The kick-off place, drawn after the ball but kept onside.
Vec2 simple_place(const Situation& now) {
    const Vec2 ball = now.ball.position;
    const Vec2 place = simple_kick_off_place(now.status);
    if (now.status.goalie) return {place.x, std::clamp(ball.y / 4, -5.0, 5.0)};
    double onside = std::max(ball.x, 0.0);
    for (const TrackedPlayer& opponent : now.opponents) {
        if (!opponent.goalie)
            onside = std::max(onside, std::min(opponent.position.x, field::half_length - field::penalty_area_length));
    }
    return {std::clamp(place.x + 8 + 0.6 * ball.x, -47.0, onside - 1), place.y + 0.25 * ball.y};
}

bool simply_nearest_to_ball(const Situation& now) {
    const Vec2 ball = now.ball.position;
    if (now.status.goalie) {
        const bool in_area = ball.x < field::penalty_area_length - field::half_length &&
                             std::abs(ball.y) < field::penalty_area_half_width;
        if (!in_area) return false;
    }
    return std::none_of(now.teammates.begin(), now.teammates.end(), [&](const TrackedPlayer& mate) {
        return !mate.goalie && distance_squared(mate.position, ball) < distance_squared(now.self.position, ball);
    });
}

Strategy simply_play_ball(const Situation& now) {
    constexpr double shooting_range = 22;
    constexpr double pressed = 3;
    const Vec2 self = now.self.position;
    const TrackedPlayer* keeper = now.opponents.goalie();
    const double open_side = (keeper ? keeper->position.y : self.y) > 0 ? -1 : 1;
    const Vec2 corner{field::half_length, open_side * now.server->goal_width / 3};

    const bool under_pressure =
        std::any_of(now.opponents.begin(), now.opponents.end(), [&](const TrackedPlayer& opponent) {
            return opponent.position.x > self.x && distance(opponent.position, self) < pressed;
        });
    // Carrying the ball from a restart is a fault.
    const bool may_carry = now.status.mode.kind == Mode::play_on && !now.status.goalie;
    if (may_carry && !under_pressure && distance(self, corner) > shooting_range)
        return simple_strategy(Strategy::Kind::attack, corner);
    const bool on_their_goal_line =
        self.x > field::half_length - field::goal_area_length && std::abs(self.y) > field::penalty_area_half_width;
    constexpr Vec2 penalty_spot{41.5, 0};
    return simple_strategy(Strategy::Kind::shoot, on_their_goal_line ? penalty_spot : corner);
}

}  // namespace

Strategy plan_simply(const Situation& now) {
    const GameStatus& status = now.status;
    if (status.mode.allows_move() || status.is_theirs(Mode::kick_off)) {
        return simple_strategy(Strategy::Kind::defend, simple_kick_off_place(status));
    }
    const bool our_penalty = status.is_ours(Mode::penalty_ready) || status.is_ours(Mode::penalty_taken);
    const bool may_play = status.mode.kind == Mode::play_on || status.our_restart() || our_penalty;
    // The taker of a restart may not run to the ball again before someone else has touched it.
    constexpr int about_a_kick_long = 15;
    constexpr double close_to_restart = 8;
    const bool just_restarted = status.mode.kind == Mode::play_on && status.previous_mode.is_restart() &&
                                status.previous_mode.side == status.side && now.cycles_in_mode() < about_a_kick_long;
    const bool ball_leaving = now.ball.velocity.dot(now.ball.position - now.self.position) > 0 &&
                              distance(now.ball.position, now.self.position) < close_to_restart;
    if (may_play && now.ball.known && !(just_restarted && ball_leaving)) {
        const bool goalie_holds_it = status.ball_held_by == status.side;
        const bool should_catch = status.goalie && status.mode.kind == Mode::play_on && now.ball.velocity.x < -0.5;
        if (now.ball_kickable() && !should_catch) return simply_play_ball(now);
        if (!goalie_holds_it && simply_nearest_to_ball(now))
            return simple_strategy(Strategy::Kind::go_to_ball, now.ball.position);
    }
    return simple_strategy(now.ball.position.x > 0 && may_play ? Strategy::Kind::attack : Strategy::Kind::defend,
                           simple_place(now));
}

}  // namespace soccer
