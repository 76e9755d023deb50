#include <soccer/behaviours/behaviours.hpp>
#include <soccer/tactics/options.hpp>

namespace soccer::behaviours {
namespace {

/// Two teammates' kicks would add up, so the one further from the ball leaves it.
bool teammate_is_nearer(const Reading& reading) {
    if (reading.teammate_meets() > 0 || reading.teammates[0].age > 0) return false;
    const Vec2 ball = reading.now.ball.position;
    return distance(reading.teammates[0].position(), ball) < distance(reading.self.position(), ball);
}

}  // namespace

Offer play_ball(const Reading& reading) {
    if (!reading.in_play() || reading.self.meets > 0 || teammate_is_nearer(reading)) return {};
    tactics::Option best = tactics::holding(reading);
    best.keep_better(tactics::best_shot(reading));
    best.keep_better(tactics::best_pass(reading));
    if (!reading.self.goalie) best.keep_better(tactics::best_dribble(reading));
    // If the kick takes a second touch, there is time for a look at where it goes.
    const Strategy::Kind kind = best.strategy.kind;
    if (kind == Strategy::Kind::pass || kind == Strategy::Kind::shoot) best.strategy.look_at = best.strategy.target;
    return best.strategy;
}

}  // namespace soccer::behaviours
