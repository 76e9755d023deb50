#include <soccer/behaviours/behaviours.hpp>
#include <soccer/geometry/areas.hpp>

namespace soccer::behaviours {
namespace {

Offer take_penalty(const Reading& reading) {
    constexpr Vec2 behind_ball{-0.7, 0};
    constexpr double first_touch = 0.7;  // metres a cycle
    const Situation& now = reading.now;
    if (reading.in_play()) return {};
    if (now.status.mode.kind == Mode::penalty_ready) {
        return Strategy{.kind = Strategy::Kind::dribble, .target = field::their_goal, .ball_speed = first_touch};
    }
    return Strategy{
        .kind = Strategy::Kind::line_up, .target = now.ball.position + behind_ball, .urgent = true, .tolerance = 0.2};
}

}  // namespace

Offer shoot_out(const Reading& reading) {
    constexpr double waiting_circle = 5;  // metres
    const GameStatus& status = reading.now.status;
    if (!status.mode.is_shoot_out()) return {};
    const bool we_kick = status.mode.side == status.side;
    const bool under_way = status.mode.kind != Mode::penalty_miss && status.mode.kind != Mode::penalty_score;
    if (reading.self.goalie) {
        // The referee puts the idle goalie out of the way.
        if (we_kick || !under_way) return Strategy{.kind = Strategy::Kind::survey, .target = reading.now.ball.position};
        return {};
    }
    const int turn = (reading.memory.penalties - 1) % (field::team_size - 1);
    if (we_kick && under_way && reading.line_up.rank(status.unum) == turn) return take_penalty(reading);
    return Strategy{.kind = Strategy::Kind::line_up, .target = reading.self.position().capped(waiting_circle)};
}

}  // namespace soccer::behaviours
