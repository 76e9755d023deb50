#include <soccer/geometry/areas.hpp>
#include <soccer/tactics/duties.hpp>

#include <algorithm>
#include <array>

namespace soccer::tactics {
namespace {

using Outfield = BoundedList<const Figure*, field::team_size + 1>;

Outfield outfield_players(const Reading& reading) {
    Outfield players;
    if (!reading.self.goalie && !reading.must_not_touch()) players.push_back(&reading.self);
    for (const Figure& mate : reading.teammates) {
        if (!mate.goalie) players.push_back(&mate);
    }
    return players;
}

/// How far from its home a player follows an opponent, in metres.
double marking_range(Role role) {
    constexpr double of_back = 14, of_midfielder = 10, of_forward = 7;
    return role == Role::back ? of_back : role == Role::midfielder ? of_midfielder : of_forward;
}

}  // namespace

Block plan_block(const Reading& reading) {
    constexpr double dribble_speed = 0.7, stand_off = 0.6;
    constexpr int longest = 40;  // cycles
    // A back who steps out of the line leaves a gap, so a midfielder who is nearly as quick goes instead.
    constexpr double cycles_per_metre_out = 0.5, free_metres_out = 4;
    constexpr double cycles_per_metre_run = 0.25;
    constexpr Vec2 goalmouth = field::our_goal + Vec2{3, 0};
    const Vec2 route = goalmouth - reading.focus;
    const Vec2 along = route.with_length(1);
    const int start = std::min(reading.opponent_meets(), skills::BallPath::horizon);

    Block best;
    double soonest = HUGE_VAL;
    for (const Figure* player : outfield_players(reading)) {
        int cycles = 0;
        Vec2 place;
        for (;; ++cycles) {
            const double run = stand_off + dribble_speed * cycles;
            place = reading.focus + along * run;
            if (cycles == longest || run > route.length() || cycles > soonest) break;
            if (player->reach.may_reach(place, start + cycles) &&
                player->reach.shortfall(place, start + cycles, player->frozen) < -player->reach.radius / 2) {
                break;
            }
        }
        double cost = cycles + cycles_per_metre_run * distance(player->position(), place) + player->doubt;
        if (reading.line_up.role(player->unum) == Role::back) {
            const double out = place.x - reading.line_up.home(player->unum, Phase::defence, reading.focus).x;
            cost += cycles_per_metre_out * std::max(out - free_metres_out, 0.0);
        }
        if (cost < soonest) {
            soonest = cost;
            best = {player, place};
        }
    }
    return best;
}

const Figure* opponent_to_mark(const Reading& reading, const Figure* busy) {
    // Homes are the same in everyone's reckoning, so weighing them most keeps the players in agreement.
    constexpr double home_weight = 0.6;
    constexpr double metres_per_metre_from_goal = 0.35;
    struct Pairing {
        double cost;
        int unum;
        std::size_t opponent;
    };
    BoundedList<Pairing, field::team_size * field::team_size> pairings;
    for (int unum = 1; unum <= field::team_size; ++unum) {
        const Role role = reading.line_up.role(unum);
        if (role == Role::keeper || (busy && busy->unum == unum)) continue;
        const Vec2 home = reading.line_up.home(unum, Phase::defence, reading.focus);
        const TrackedPlayer* tracked = reading.now.teammates.find(unum);
        const Vec2 position = unum == reading.self.unum ? reading.self.position() : tracked ? tracked->position : home;
        // The first opponent is the one on the ball.
        for (std::size_t i = 1; i < reading.opponents.size(); ++i) {
            const Vec2 opponent = reading.opponents[i].position();
            if (reading.opponents[i].goalie || distance_squared(home, opponent) > square(marking_range(role))) continue;
            const double effort = std::lerp(distance(position, opponent), distance(home, opponent), home_weight);
            pairings.push_back({effort + metres_per_metre_from_goal * distance(opponent, field::our_goal), unum, i});
        }
    }
    std::sort(pairings.begin(), pairings.end(), [](const Pairing& a, const Pairing& b) { return a.cost < b.cost; });
    std::array<bool, field::team_size + 1> marking{}, marked{};
    for (const Pairing& pairing : pairings) {
        if (marking[pairing.unum] || marked[pairing.opponent]) continue;
        if (pairing.unum == reading.self.unum) return &reading.opponents[pairing.opponent];
        marking[pairing.unum] = marked[pairing.opponent] = true;
    }
    return nullptr;
}

int teammates_nearer_ball(const Reading& reading) {
    const Vec2 ball = reading.now.ball.position;
    const double own = distance(reading.self.position(), ball);
    return static_cast<int>(std::count_if(reading.teammates.begin(), reading.teammates.end(), [&](const Figure& mate) {
        return !mate.goalie && distance(mate.position(), ball) + mate.doubt / 2 < own;
    }));
}

Vec2 lawful_place(const Reading& reading, Vec2 wanted) {
    constexpr double leeway = 1;  // metres
    const GameStatus& status = reading.now.status;
    if (status.mode.kind == Mode::kick_off) wanted.x = std::min(wanted.x, -leeway);
    if (!reading.in_play() && reading.phase == Phase::defence) {
        const Vec2 ball = reading.now.ball.position;
        const double clear = field::centre_circle_radius + leeway;
        if (distance(wanted, ball) < clear) {
            // Giving way towards our goal keeps the player useful, and on the pitch.
            const Vec2 away = wanted - ball + (field::our_goal - ball).with_length(clear - distance(wanted, ball));
            wanted = ball + away.with_length(clear);
        }
        if (status.is_theirs(Mode::goal_kick) || status.ball_held_by == opposite(status.side)) {
            wanted.x = std::min(wanted.x, field::penalty_line - leeway);
        }
    }
    constexpr double outside_area = 4;  // metres
    if (status.is_ours(Mode::goal_kick) && field::in_our_penalty_area(wanted, outside_area)) {
        wanted.x = outside_area - field::penalty_line;
    }
    const Vec2 from_ball = wanted - reading.now.ball.position;
    if (reading.must_not_touch() && from_ball.length() < 2 * leeway) {
        wanted =
            reading.now.ball.position + (reading.self.position() - reading.now.ball.position).with_length(2 * leeway);
    }
    return field::nearest_on_pitch(wanted, -leeway);
}

}  // namespace soccer::tactics
