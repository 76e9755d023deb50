#include <soccer/geometry/areas.hpp>
#include <soccer/tactics/value.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace soccer::tactics {
namespace {

/// The cycles that opponents take to see where the ball is going, before they close in on it.
constexpr double closing_delay = 4;
/// Few of them come flat out.
constexpr double closing_share = 0.8;

/// The metres that the nearest opponent still has to go to a ball at `place` after `cycles`.
double room_at(const Reading& reading, Vec2 place, double cycles, double enough) {
    double room = enough;
    if (cycles > closing_delay) cycles = std::lerp(closing_delay, cycles, closing_share);
    for (const Figure& opponent : reading.opponents) {
        if (!opponent.reach.may_reach(place, cycles, room)) continue;
        room = std::min(room, opponent.reach.shortfall(place, cycles, std::max(closing_delay, opponent.frozen)));
    }
    return room;
}

/// How far a player can dribble towards the goal before an opponent can be in the way.
Vec2 end_of_free_run(const Reading& reading, Vec2 place, int cycles) {
    constexpr Vec2 destination = field::their_goal - Vec2{6, 0};
    constexpr double leg = 3, cycles_per_leg = 4.2, first_touch = 1;
    constexpr int most_legs = 6;
    const Vec2 along = (destination - place).with_length(1);
    double time = cycles + first_touch;
    double room = room_at(reading, place, time, leg);
    for (int legs = 0; legs < most_legs && room > 0 && distance(place, destination) > leg; ++legs) {
        time += cycles_per_leg;
        const double next_room = room_at(reading, place + along * leg, time, leg);
        place += along * (next_room > 0 ? leg : leg * room / (room - next_room));
        room = next_room;
    }
    return place;
}

double shooting_prospect(const Reading& reading, Vec2 place, int cycles) {
    constexpr double range = 20, inside_post = 1.2;  // metres
    constexpr double speed = 2.7;
    constexpr double head_start_per_cycle = 0.25, longest_head_start = 2;
    if (distance(place, field::their_goal) > range) return 0;
    const double reaction = 1 - std::min(head_start_per_cycle * (cycles + 1), longest_head_start);
    const double corner = reading.now.server->goal_width / 2 - inside_post;
    double best = 0;
    for (const double y : {-corner, 0.0, corner}) {
        best = std::max(best, goal_chance(reading, place, {field::half_length, y}, speed, reaction));
    }
    return best;
}

/// The most that one more pass adds to a `value` at `place`.
double gain_from_next_pass(const Reading& reading, Vec2 place, double value, const Figure* receiver) {
    constexpr double shortest = 4, longest = 28;  // metres
    double best = 0;
    for (const Figure& mate : reading.teammates) {
        const double gain = mate.prospect - value;
        if (gain <= best || &mate == receiver || mate.position().x > std::max(reading.offside_line, place.x)) continue;
        const double length = distance(place, mate.position());
        if (length < shortest || length > longest) continue;
        best = std::max(best, gain * square(lane_is_open(reading, place, mate.position())));
    }
    return best;
}

}  // namespace

double worth_of(Vec2 place) {
    // Ground gained counts a little everywhere, and a great deal close to the goal. Width counts extra there, as it
    // also narrows the angle.
    constexpr double anywhere = 0.01;
    constexpr double territory = 0.21, territory_range = 40, territory_width_weight = 0.7;
    constexpr double threat = 0.46, threat_range = 13, width_weight = 1.25;
    constexpr Vec2 best_place = field::their_goal - Vec2{3, 0};
    const Vec2 offset = best_place - place;
    return anywhere +
           territory * std::exp(-Vec2{offset.x, offset.y * territory_width_weight}.length() / territory_range) +
           threat * std::exp(-Vec2{offset.x, offset.y * width_weight}.length() / threat_range);
}

double goal_chance(const Reading& reading, Vec2 from, Vec2 aim, double speed, double reaction) {
    // The kick's noise and the ball's each bend its path by about this many radians, the ball's in every cycle.
    constexpr double scatter = 0.02;
    const ServerParams& server = *reading.now.server;
    const double length = distance(from, aim);
    const auto cycles = physics::cycles_to_cover(length, speed, server.ball_decay);
    if (!cycles || *cycles > skills::BallPath::horizon || from.x >= aim.x) return 0;
    const Vec2 along = (aim - from) / length;
    constexpr double least_spread = 0.05;  // metres
    const double spread = least_spread + length * scatter * std::sqrt(1 + *cycles / 3);
    const double post = server.goal_width / 2 - server.ball_size;
    const double on_target =
        chance_within((post - aim.y) * along.x / spread) + chance_within((post + aim.y) * along.x / spread) - 1;
    // A ball that runs along the goal line is within the goalie's reach even as it crosses.
    constexpr double glancing = 0.45;         // the sine of the angle to the line
    constexpr double desperate_lunge = 0.25;  // metres
    const int exposed = static_cast<int>(*cycles) + (along.x < glancing ? 1 : 0);
    const Risk risk = risk_of(reading, {{from, along * speed}, exposed, reaction, desperate_lunge});
    return on_target * std::min(along.x / glancing, 1.0) * risk.survival;
}

double prospect_at(const Reading& reading, Vec2 place, int cycles, const Figure* receiver) {
    constexpr double ample_room = 5;        // metres
    constexpr double pressure_cost = 0.25;  // of the worth, with an opponent on the ball
    constexpr double run_share = 0.6;       // of the gain that a free run promises
    constexpr double shot_share = 0.62;     // of the gain that a shot promises
    constexpr double pass_share = 0.55;     // of the gain that the next pass promises
    constexpr double slip = 0.1;            // the chance of soon losing it there after all
    constexpr double cost_per_cycle = 0.006;
    const double room = std::max(room_at(reading, place, cycles, ample_room), 0.0);
    const double here = worth_of(place);
    const double run = std::max(worth_of(end_of_free_run(reading, place, cycles)), here);
    const double play = std::lerp(here, run, run_share) * (1 - pressure_cost * square(1 - room / ample_room));
    const double shot = shooting_prospect(reading, place, cycles);
    double value = play + shot_share * shot * (1 - play);
    value += pass_share * gain_from_next_pass(reading, place, value, receiver);
    return value * (1 - cost_per_cycle * cycles) - slip * worth_of(-place);
}

void appraise_teammates(Reading& reading) {
    constexpr int oldest = 8, typical_pass = 6;  // cycles
    std::array<double, field::team_size> prospects{};
    for (std::size_t i = 0; i < reading.teammates.size(); ++i) {
        const Figure& mate = reading.teammates[i];
        if (!mate.goalie && mate.age <= oldest) prospects[i] = prospect_at(reading, mate.position(), typical_pass);
    }
    for (std::size_t i = 0; i < reading.teammates.size(); ++i) reading.teammates[i].prospect = prospects[i];
}

double expected_value(const Reading& reading, const Risk& risk, double gain) {
    constexpr double against_our_defence = 0.55;  // of the ball's worth to them
    constexpr double per_metre_of_empty_goal = 0.02;
    if (risk.survival == 1) return gain;
    double loss = against_our_defence * worth_of(-risk.lost_at);
    if (reading.self.goalie) loss += per_metre_of_empty_goal * distance(reading.self.position(), field::our_goal);
    return risk.survival * gain - (1 - risk.survival) * loss;
}

}  // namespace soccer::tactics
