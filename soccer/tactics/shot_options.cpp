#include <soccer/geometry/areas.hpp>
#include <soccer/skills/kicking.hpp>
#include <soccer/tactics/options.hpp>
#include <soccer/tactics/value.hpp>

namespace soccer::tactics {

Option best_shot(const Reading& reading) {
    constexpr double range = 28;  // metres
    constexpr int aims_each_side = 10;
    constexpr double teed_speed = 2.85;
    const Situation& now = reading.now;
    const Vec2 ball = now.ball.position;
    if (distance(ball, field::their_goal) > range) return {};

    const skills::KickRange kicks = skills::kick_range(now);
    const double kept = now.status.mode.is_restart() ? 0 : chance_to_keep(reading);
    Option best;
    for (int i = -aims_each_side; i <= aims_each_side; ++i) {
        const Vec2 aim{field::half_length, now.server->goal_width / 2 * i / (aims_each_side + 0.5)};
        const auto consider = [&](double speed, double reaction, double share) {
            const double chance = share * goal_chance(reading, ball, aim, speed, reaction);
            best.keep_better(
                {{.kind = Strategy::Kind::shoot, .target = aim, .ball_speed = speed, .chance = chance}, chance});
        };
        const double at_once = kicks.fastest((aim - ball).with_length(1));
        consider(at_once, reaction_to_kick, 1);
        if (at_once < teed_speed) consider(teed_speed, reaction_to_teed_kick, kept);
    }
    return best.value > 0 ? best : Option{};
}

}  // namespace soccer::tactics
