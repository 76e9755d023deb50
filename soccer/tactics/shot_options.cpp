#include <soccer/geometry/areas.hpp>
#include <soccer/skills/kicking.hpp>
#include <soccer/tactics/options.hpp>
#include <soccer/tactics/value.hpp>

#include <array>

namespace soccer::tactics {

Option best_shot(const Reading& reading) {
    constexpr double range = 28;  // metres
    constexpr int aims_each_side = 10;
    constexpr std::array teed_speeds{2.4, 2.7, 2.95};
    const Situation& now = reading.now;
    const Vec2 ball = now.ball.position;
    if (distance(ball, field::their_goal) > range) return {};

    const skills::KickRange kicks = skills::kick_range(now);
    const skills::Tees tees = usable_tees(reading);
    Option best;
    for (int i = -aims_each_side; i <= aims_each_side; ++i) {
        const Vec2 aim{field::half_length, now.server->goal_width / 2 * i / (aims_each_side + 0.5)};
        const auto consider = [&](Vec2 from, double speed, double reaction, double share) {
            const double chance = share * goal_chance(reading, from, aim, speed, reaction);
            best.keep_better(
                {{.kind = Strategy::Kind::shoot, .target = aim, .ball_speed = speed, .chance = chance}, chance});
        };
        const Vec2 along = (aim - ball).with_length(1);
        const double at_once = kicks.fastest(along);
        consider(ball, at_once, reaction_to_kick, 1);
        for (const double speed : teed_speeds) {
            const skills::Tee* tee = speed > at_once ? skills::tee_for(tees, along, speed) : nullptr;
            if (tee) consider(tee->spot, speed, reaction_to_teed_kick, chance_to_keep(reading, *tee));
        }
    }
    return best.value > 0 ? best : Option{};
}

}  // namespace soccer::tactics
