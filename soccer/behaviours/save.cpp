#include <soccer/behaviours/behaviours.hpp>

namespace soccer::behaviours {

Offer save(const Reading& reading) {
    // A doubtful catch is worse than a sure kick, but better than nothing.
    constexpr double with_ball_at_feet = 0.9, otherwise = 0.2;
    const Situation& now = reading.now;
    if (!reading.may_catch() || reading.must_not_touch() || reading.memory.cycles_on_ball > 0) return {};
    if (!skills::catch_ball(now, now.ball_kickable() ? with_ball_at_feet : otherwise)) return {};
    return Strategy{.kind = Strategy::Kind::go_to_ball, .target = now.ball.position};
}

}  // namespace soccer::behaviours
