#include <soccer/behaviours/behaviours.hpp>
#include <soccer/geometry/areas.hpp>
#include <soccer/tactics/duties.hpp>
#include <soccer/tactics/options.hpp>

namespace soccer::behaviours {
namespace {

bool holds_ball(const Reading& reading) {
    const GameStatus& status = reading.now.status;
    return status.goalie && status.ball_held_by == status.side;
}

bool is_taker(const Reading& reading) {
    const Situation& now = reading.now;
    const bool goalie_plays = now.status.goalie || now.teammates.goalie() != nullptr;
    if (now.status.ball_held_by == now.status.side) return now.status.goalie;
    if (now.status.mode.kind == Mode::goal_kick && goalie_plays) return now.status.goalie;
    if (now.status.goalie) return now.teammates.players.empty();
    return tactics::teammates_nearer_ball(reading) == 0;
}

/// Waits for a safe kick, and asks less of it as the referee's patience runs out.
Offer kick_when_ready(const Reading& reading) {
    constexpr int looking_around = 6;                 // cycles at the ball
    constexpr double settle = 0.12, last_call = 0.8;  // shares of the time allowed
    constexpr double safe = 0.9;
    const Situation& now = reading.now;
    const double elapsed = static_cast<double>(now.cycles_in_mode()) / std::max(now.server->drop_ball_time, 1);
    if (elapsed < last_call && (elapsed < settle || reading.memory.cycles_on_ball < looking_around)) return {};

    tactics::Option best = tactics::best_pass(reading);
    const Mode mode = now.status.mode.kind;
    if (mode != Mode::indirect_free_kick) best.keep_better(tactics::best_shot(reading));
    if (best.exists() && best.strategy.chance >= safe * (last_call - elapsed) / (last_call - settle))
        return best.strategy;
    if (elapsed < last_call) return {};
    return Strategy{
        .kind = Strategy::Kind::pass, .target = field::their_goal, .ball_speed = now.server->ball_speed_max};
}

}  // namespace

Offer take_restart(const Reading& reading) {
    constexpr Vec2 throwing_place{-field::penalty_line - 2, 0};
    constexpr Vec2 upfield{20, 0};
    constexpr int area_clears_in = 8;    // cycles
    constexpr double behind_ball = 0.6;  // metres
    const Situation& now = reading.now;
    if (reading.in_play() || now.status.mode.is_shoot_out() || reading.phase != tactics::Phase::attack ||
        !is_taker(reading))
        return {};

    const Vec2 ball = now.ball.position;
    // A goal kick that has been taken is still in that mode while the ball rolls out of the area.
    if (reading.must_not_touch() && !now.ball_kickable()) return {};
    if (now.status.our_restart() && now.ball_kickable()) {
        if (const Offer kick = kick_when_ready(reading)) return kick;
    }
    if (holds_ball(reading)) {
        const bool may_move = now.cycles_in_mode() == area_clears_in;
        if (may_move) return Strategy{.kind = Strategy::Kind::line_up, .target = throwing_place};
        return Strategy{.kind = Strategy::Kind::survey, .target = field::their_goal};
    }
    // Facing the ball and the middle of the pitch, the taker has its teammates in view and its strongest kick.
    const Vec2 outlook = now.status.mode.kind == Mode::kick_off ? field::our_goal : (Vec2{ball.x, 0} + upfield) / 2;
    const Vec2 stance = ball - (outlook - ball).with_length(behind_ball);
    const bool late = now.cycles_in_mode() > now.server->drop_ball_time / 8;
    return Strategy{.kind = Strategy::Kind::line_up, .target = stance, .urgent = late, .tolerance = 0.2};
}

}  // namespace soccer::behaviours
