#include <soccer/behaviours/behaviours.hpp>
#include <soccer/geometry/areas.hpp>
#include <soccer/tactics/duties.hpp>

#include <algorithm>

namespace soccer::behaviours {
namespace {

/// Within this many metres of our goal, one free touch is a shot.
constexpr double tight_marking_range = 22;
/// With the ball this near to our goal, nobody saves their legs.
constexpr double danger_range = 34;

/// Between the opponent and the goal, and a step towards the ball.
Vec2 marking_place(const Reading& reading, const tactics::Figure& opponent) {
    constexpr double drop_behind_home = 3, step_ahead_of_home = 5;
    const Vec2 position = opponent.position() + opponent.reach.glide * 2;
    const Vec2 to_goal = (field::our_goal - position).with_length(1);
    const Vec2 to_ball = (reading.focus - position).with_length(1);
    const bool can_shoot = distance(position, field::our_goal) < tight_marking_range;
    constexpr double goal_side = 0.7, ball_side = 1.3;  // metres
    if (reading.role() != tactics::Role::back || can_shoot) return position + to_goal * goal_side + to_ball * ball_side;

    // A back keeps a start in the race for a ball played behind it, but does not follow an opponent who is offside.
    constexpr double start = 2.5, step = 0.5;
    Vec2 place = position + to_goal * start + to_ball * step;
    const double home = reading.home().x;
    const double deepest = std::min(home - drop_behind_home, std::max(position.x - step, reading.our_back_line));
    place.x = std::clamp(place.x, deepest, home + step_ahead_of_home);
    return place;
}

}  // namespace

Offer defend(const Reading& reading) {
    const tactics::Block block = reading.in_play() ? tactics::plan_block(reading) : tactics::Block{};
    if (block.blocker == &reading.self) {
        const bool saves_legs = reading.role() == tactics::Role::forward;
        return Strategy{.kind = Strategy::Kind::block, .target = block.place, .urgent = !saves_legs, .tolerance = 0.3};
    }
    const tactics::Figure* opponent = tactics::opponent_to_mark(reading, block.blocker);
    const Vec2 place = tactics::lawful_place(reading, opponent ? marking_place(reading, *opponent) : reading.home());
    const bool danger =
        distance(reading.focus, field::our_goal) < danger_range && reading.role() != tactics::Role::forward;
    constexpr double out_of_line = 2;  // metres
    const bool caught_upfield =
        reading.role() == tactics::Role::back && place.x < reading.self.position().x - out_of_line;
    return Strategy{.kind = opponent ? Strategy::Kind::mark : Strategy::Kind::defend,
                    .target = place,
                    .urgent = reading.in_play() && (danger || caught_upfield),
                    .tolerance = reading.tolerance_at(place)};
}

}  // namespace soccer::behaviours
