#include <soccer/geometry/areas.hpp>
#include <soccer/skills/dribbling.hpp>
#include <soccer/skills/execute.hpp>
#include <soccer/skills/interception.hpp>
#include <soccer/skills/kicking.hpp>
#include <soccer/skills/pacing.hpp>
#include <soccer/skills/running.hpp>
#include <soccer/world/forecast.hpp>

#include <cmath>

namespace soccer {
namespace {

/// With the neck sweeping too, a few such turns show the whole pitch.
constexpr Turn searching_turn{120};

BodyCommand take_up_position(const Strategy& strategy, const Situation& now) {
    const bool holds_ball = now.status.goalie && now.status.ball_held_by == now.status.side;
    const bool may_move = now.status.mode.allows_move() || (holds_ball && strategy.kind == Strategy::Kind::line_up);
    if (may_move) {
        const bool placed = now.self.known && distance(now.self.position, strategy.target) < strategy.tolerance;
        if (!placed) return Move{strategy.target};
        return skills::face(now, now.ball.position);
    }
    const double power = skills::affordable_power(now, strategy.urgent);
    const Angle to_ball = (now.ball.position - now.self.position).direction();
    const Angle stance = strategy.kind == Strategy::Kind::support ? skills::open_stance(now) : to_ball;
    return skills::run_to(now, strategy.target, strategy.tolerance, power, stance);
}

BodyCommand meet_ball(const Situation& now, bool hands) {
    constexpr double worth_trying = 0.2;
    if (const auto attempt = hands ? skills::catch_ball(now, worth_trying) : std::nullopt) return *attempt;
    // A goal kick is left to roll out of the area.
    if (now.ball_kickable() && now.status.mode.is_restart()) return skills::face(now, field::their_goal);
    return now.ball_kickable() ? skills::hold(now, now.self.position + Vec2{1, 0}) : skills::intercept(now, hands);
}

BodyCommand play_ball(const Strategy& strategy, const Situation& now) {
    using enum Strategy::Kind;
    if (!now.ball_kickable()) return skills::intercept(now, false);
    if (strategy.kind == hold) return skills::hold(now, strategy.target);
    if (strategy.kind == carry) {
        const auto run = skills::run_beside_ball(now, strategy.target);
        return run ? *run : skills::hold(now, strategy.target);
    }
    const double speed = strategy.ball_speed > 0 ? strategy.ball_speed : now.server->ball_speed_max;
    return skills::kick_to(now, strategy.target, speed);
}

BodyCommand body_command(const Strategy& strategy, const Situation& now) {
    using enum Strategy::Kind;
    if (now.status.mode.allows_move()) {
        const bool has_place = strategy.kind == defend || strategy.kind == line_up;
        return has_place ? take_up_position(strategy, now) : Turn{};
    }
    if (!now.self.known || !now.ball.known) return searching_turn;
    switch (strategy.kind) {
        case attack:
            return now.ball_kickable() ? skills::dribble_to(now, strategy.target) : take_up_position(strategy, now);
        case go_to_ball: return meet_ball(now, now.status.goalie);
        case intercept: return meet_ball(now, false);
        case shoot:
        case pass:
        case dribble:
        case carry:
        case hold: return play_ball(strategy, now);
        case tackle: return Tackle{(strategy.target - now.ball.position).direction() - now.self.body};
        case survey: return skills::face(now, strategy.target);
        default: return take_up_position(strategy, now);
    }
}

}  // namespace

Commands execute(const Strategy& strategy, const Situation& now) {
    Commands commands;
    commands.body = now.body.frozen() ? Turn{} : body_command(strategy, now);
    if (strategy.look_at && now.self.known) {
        const Forecast next = forecast(now, commands.body);
        const Angle neck = (*strategy.look_at - next.self.position).direction() - next.body;
        commands.turn_neck = TurnNeck{std::rint(neck.degrees() - now.self.neck.degrees())};
    }
    return commands;
}

}  // namespace soccer
