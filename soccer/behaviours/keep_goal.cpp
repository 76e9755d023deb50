#include <soccer/behaviours/behaviours.hpp>
#include <soccer/geometry/areas.hpp>

#include <algorithm>

namespace soccer::behaviours {
namespace {

bool should_come_out(const Reading& reading) {
    constexpr int lead_outside_area = 3;  // cycles
    if (!reading.in_play() || reading.must_not_touch()) return false;
    const int meets = reading.self.meets;
    const int first_other = std::min(reading.opponent_meets(), reading.teammate_meets());
    constexpr int dribbled_within = 2;  // cycles
    constexpr double shot_speed = 1.5;
    const bool shot = first_other > dribbled_within || reading.now.ball.velocity.length() > shot_speed;
    if (shot && reading.goal_threatened()) return true;
    const Vec2 place = reading.path.at(meets);
    if (!field::on_pitch(place)) return false;
    // A teammate who is sure to be there first needs no help.
    constexpr int safe_lead = 3;
    if (reading.teammate_meets() <= 1 || reading.teammate_meets() + safe_lead <= reading.opponent_meets()) return false;
    if (field::in_our_penalty_area(place))
        return meets <= reading.opponent_meets() && meets <= reading.teammate_meets() + 1;
    return meets + lead_outside_area <= reading.opponent_meets() && meets < reading.teammate_meets();
}

/// On the line that halves the angle between the posts, as seen from the ball.
Vec2 covering_place(const Reading& reading) {
    // Metres from the goal: close in against a shot, and further out to sweep up behind the backs.
    constexpr double against_shots = 3, sweeping = 11, shot_range = 24, sweep_per_metre = 0.35;
    constexpr double off_line = 0.7;
    const double post = reading.now.server->goal_width / 2;
    const Vec2 ball = reading.focus;
    const double to_top = distance(ball, field::our_goal - Vec2{0, post});
    const double to_bottom = distance(ball, field::our_goal + Vec2{0, post});
    const Vec2 foot = field::our_goal + Vec2{0, post * (to_top - to_bottom) / (to_top + to_bottom)};
    // Nobody can pass round it at a penalty, so it then stays out to narrow the angle.
    constexpr double from_lone_attacker = 6;
    const double depth = ball.x - field::our_goal.x;
    const double out = reading.now.status.mode.is_shoot_out() ? depth - from_lone_attacker
                                                              : against_shots + sweep_per_metre * (depth - shot_range);
    Vec2 place = foot + (ball - foot).capped(std::clamp(out, against_shots, sweeping));
    place.x = std::max(place.x, field::our_goal.x + off_line);
    return place;
}

}  // namespace

Offer keep_goal(const Reading& reading) {
    constexpr double danger_range = 30;  // metres
    if (!reading.self.goalie) return {};
    if (should_come_out(reading)) {
        const bool feet_only = !reading.may_catch();
        return Strategy{.kind = feet_only ? Strategy::Kind::intercept : Strategy::Kind::go_to_ball,
                        .target = reading.path.at(reading.self.meets),
                        .look_at = reading.path.at(1)};
    }
    const bool danger = distance(reading.focus, field::our_goal) < danger_range;
    Strategy cover{.kind = Strategy::Kind::keep_goal,
                   .target = covering_place(reading),
                   .urgent = danger,
                   .tolerance = danger ? 0.35 : 1.5};
    if (danger && reading.in_play()) cover.look_at = reading.path.at(1);
    return cover;
}

}  // namespace soccer::behaviours
