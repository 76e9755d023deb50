#include <soccer/behaviours/behaviours.hpp>
#include <soccer/tactics/team_planner.hpp>

#include <array>

namespace soccer {
namespace {

/// The same situation with the ends of the pitch swapped.
void turn_about(Situation& now) {
    const auto negate = [](auto& object) {
        object.position = -object.position;
        object.velocity = -object.velocity;
    };
    negate(now.self);
    negate(now.ball);
    now.self.body = now.self.body.reversed();
    for (TrackedPlayer& opponent : now.opponents.players) {
        negate(opponent);
        if (opponent.body) opponent.body = opponent.body->reversed();
    }
}

}  // namespace

Strategy TeamPlanner::plan(const Situation& now) {
    line_up_.update(now);
    if (!now.status.mode.is_shoot_out()) return choose(now);

    // A penalty is a game of one against one, and both teams shoot at the same goal.
    Situation duel = now;
    duel.teammates.players.clear();
    duel.opponents.players.erase_if(
        [](const TrackedPlayer& opponent) { return opponent.position.length() < field::centre_circle_radius; });
    const bool we_kick = now.status.mode.side == now.status.side;
    if (we_kick == (now.ball.position.x > 0)) return choose(duel);
    turn_about(duel);
    Strategy chosen = choose(duel);
    chosen.target = -chosen.target;
    if (chosen.look_at) chosen.look_at = -*chosen.look_at;
    return chosen;
}

Strategy TeamPlanner::choose(const Situation& now) {
    using namespace behaviours;
    static constexpr auto by_priority = std::to_array<Offer (*)(const tactics::Reading&)>(
        {line_up_for_kick_off, shoot_out, take_restart, save, play_ball, tackle, keep_goal, chase, support, defend});
    const tactics::Reading reading{now, line_up_, memory_};
    Strategy chosen;
    for (const auto behaviour : by_priority) {
        if (const Offer offer = behaviour(reading)) {
            chosen = *offer;
            break;
        }
    }
    memory_ = remember(reading, chosen);
    return chosen;
}

}  // namespace soccer
