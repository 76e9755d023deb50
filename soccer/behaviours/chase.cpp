#include <soccer/behaviours/behaviours.hpp>
#include <soccer/geometry/areas.hpp>

namespace soccer::behaviours {

Offer chase(const Reading& reading) {
    // Estimates differ from player to player, and two going for the ball is a smaller fault than none.
    constexpr int close_race = 1, pounce = 2, worth_a_race = 1, long_run = 5;  // cycles
    const Situation& now = reading.now;
    constexpr double rolling = 0.5;  // metres a cycle
    const bool leaving_area = now.status.is_ours(Mode::goal_kick) && now.ball.velocity.length() > rolling;
    if ((!reading.in_play() && !leaving_area) || reading.must_not_touch()) return {};
    const int own = reading.self.meets, mate = reading.teammate_meets(), theirs = reading.opponent_meets();
    const Vec2 place = reading.path.at(own);
    if (mate == 0) return {};

    const bool contested = theirs <= mate + close_race;
    const bool committed = reading.memory.strategy.kind == Strategy::Kind::intercept;
    const bool first = own <= mate || (own <= mate + close_race && (contested || committed || own > long_run));
    // Opponents seldom run as well as they could, so a pass of ours is not given up lightly.
    constexpr int for_our_pass = 2;
    const int hope = (committed ? 1 : 0) + (reading.phase == tactics::Phase::attack ? for_our_pass : 0);
    const bool in_time = own <= theirs + worth_a_race + own / long_run + hope;
    if (!(first && in_time) && !(own <= pounce && contested)) return {};
    // A ball that they have put out is better left to go.
    if (!field::on_pitch(place) && !reading.goal_threatened() && !reading.memory.we_touched_last) return {};
    return Strategy{.kind = Strategy::Kind::intercept, .target = place};
}

}  // namespace soccer::behaviours
