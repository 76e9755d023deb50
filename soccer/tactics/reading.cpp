#include <soccer/geometry/areas.hpp>
#include <soccer/tactics/reading.hpp>
#include <soccer/tactics/value.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace soccer::tactics {
namespace {

Figure figure_of(const TrackedPlayer& player, const PlayerType& type, const Situation& now) {
    constexpr double stray_per_cycle = 0.28;  // metres
    constexpr double facing_fades_in = 5;     // cycles
    constexpr double frozen_on_average = 4;   // cycles
    const double certainty = std::max(1 - player.body_age / facing_fades_in, 0.0);
    // Without better knowledge, a player is most likely turned towards the ball.
    constexpr double towards_ball = 0.7;
    Vec2 facing = (now.ball.position - player.position).with_length(towards_ball);
    if (player.body && certainty > 0) facing = facing * (1 - certainty) + Vec2::polar(certainty, *player.body);
    constexpr double momentum = 1.7;  // a runner dashes once more before it can react
    return {.reach = {{player.position, player.velocity * momentum}, facing, type.effort_max, type, *now.server},
            .unum = player.unum,
            .goalie = player.goalie,
            .age = player.age,
            .doubt = player.error + stray_per_cycle * player.age,
            .frozen = player.tackling ? frozen_on_average : 0};
}

void first_to_ball_first(Figures& figures, Vec2 ball) {
    const auto sooner = [&](const Figure& a, const Figure& b) {
        return a.meets != b.meets ? a.meets < b.meets
                                  : distance_squared(a.position(), ball) < distance_squared(b.position(), ball);
    };
    if (!figures.empty()) std::iter_swap(figures.begin(), std::min_element(figures.begin(), figures.end(), sooner));
}

/// Their goalie is often too far off to be recognised, or long out of sight. It is then taken to be covering its goal.
void settle_their_goalie(Figures& opponents, const Situation& now) {
    constexpr double keepers_range = 8, usually_out = 3, usual_doubt = 1;  // metres
    constexpr int stale = 6;                                               // cycles
    const auto keeps_goal = [](const Figure& opponent) {
        return opponent.goalie ||
               (opponent.unum == 0 && distance(opponent.position(), field::their_goal) < keepers_range);
    };
    Figure* goalie = std::max_element(opponents.begin(), opponents.end(), [](const Figure& a, const Figure& b) {
        return std::tuple{a.goalie, a.position().x} < std::tuple{b.goalie, b.position().x};
    });
    const bool tracked = goalie != opponents.end() && keeps_goal(*goalie);
    if (tracked) goalie->goalie = true;
    if (tracked && goalie->age <= stale) return;
    const Vec2 place = field::their_goal + (now.ball.position - field::their_goal).capped(usually_out);
    const Figure assumed =
        figure_of({.goalie = true, .position = place, .error = usual_doubt, .age = 2}, now.opponent_type(), now);
    if (tracked) {
        *goalie = assumed;
    } else if (opponents.full()) {
        *std::max_element(opponents.begin(), opponents.end(),
                          [](const Figure& a, const Figure& b) { return a.age < b.age; }) = assumed;
    } else {
        opponents.push_back(assumed);
    }
}

double their_offside_line(const Figures& opponents, Vec2 ball) {
    double last = 0;
    double second_last = 0;
    for (const Figure& opponent : opponents) {
        second_last = std::max(second_last, std::min(last, opponent.position().x));
        last = std::max(last, opponent.position().x);
    }
    return std::max(second_last, ball.x);
}

Phase phase_of(const Reading& reading) {
    const GameStatus& status = reading.now.status;
    if (status.mode.is_restart()) return status.our_restart() ? Phase::attack : Phase::defence;
    if (status.mode.is_offence()) return status.mode.side == status.side ? Phase::defence : Phase::attack;
    // One doubtful cycle changes nothing, or the whole team would run to and fro. Backs can least afford to wait.
    constexpr int clear_lead = 2;
    const int patience = reading.role() == Role::back ? 1 : 3;
    if (reading.ball_seems_lost && reading.memory.signs_of_loss >= patience) return Phase::defence;
    const int ours = std::min(reading.self.meets, reading.teammate_meets());
    const int doubt = reading.role() == Role::forward ? 0 : ours / 2;
    return ours + clear_lead + doubt <= reading.opponent_meets() ? Phase::attack : reading.memory.phase;
}

double nearest_distance(const Figures& figures, Vec2 point) {
    double nearest = HUGE_VAL;
    for (const Figure& figure : figures) nearest = std::min(nearest, distance(figure.position(), point));
    return nearest;
}

bool we_touched_last(const Reading& reading) {
    constexpr double least_kick = 0.35;  // metres a cycle
    constexpr double blur = 0.5;         // metres
    const Situation& now = reading.now;
    if (!reading.in_play()) return now.status.our_restart();
    const physics::Motion before = reading.memory.ball;
    const double change = distance(now.ball.velocity, before.velocity * now.server->ball_decay);
    const double theirs = nearest_distance(reading.opponents, before.position);
    if (change < least_kick) return reading.memory.we_touched_last && theirs > now.kickable_distance();
    return nearest_distance(reading.teammates, before.position) + blur < theirs;
}

auto who_is_offside(const Reading& reading) {
    // Views of the line are often stale, and a passer has had the best one.
    constexpr double beyond_doubt = 1.8;  // metres
    const Situation& now = reading.now;
    const Mode mode = now.status.mode.kind;
    const bool applies = mode == Mode::play_on || mode == Mode::free_kick || mode == Mode::indirect_free_kick;
    auto offside = reading.memory.offside;
    if (!applies || !now.server->use_offside || reading.opponent_meets() == 0) return offside.reset();
    if (reading.teammate_meets() > 0 && reading.self.meets > 0) return offside;
    const double line = reading.offside_line + beyond_doubt;
    offside.reset();
    offside[reading.self.unum] = reading.self.position().x > line;
    for (const Figure& mate : reading.teammates) offside[mate.unum] = mate.unum != 0 && mate.position().x > line;
    return offside;
}

int barred_until(const Reading& reading, const Strategy& chosen) {
    constexpr int longest_bar = 60;       // cycles; by then someone has touched the ball unseen
    constexpr double beyond_noise = 0.8;  // metres a cycle
    constexpr int own_kick_shows_in = 2;  // cycles
    const Situation& now = reading.now;
    const bool kicks = chosen.kind == Strategy::Kind::pass || chosen.kind == Strategy::Kind::shoot;
    if (kicks && now.status.mode.is_restart()) return now.cycle() + longest_bar;
    if (!reading.in_play()) return now.cycles_in_mode() <= 1 ? -1 : reading.memory.barred_until;
    const bool deflected = now.cycles_in_mode() > own_kick_shows_in && !now.ball_kickable() &&
                           distance(now.ball.velocity, reading.memory.ball.velocity) > beyond_noise;
    const bool received = std::min(reading.teammate_meets(), reading.opponent_meets()) == 0;
    return received || deflected ? -1 : reading.memory.barred_until;
}

}  // namespace

Reading::Reading(const Situation& situation, const LineUp& line_up, const Memory& memory)
    : now{situation},
      line_up{line_up},
      memory{memory},
      path{{now.ball.position, now.ball.velocity}, now.server->ball_decay},
      self{.reach = skills::own_reach(now), .unum = now.status.unum, .goalie = now.status.goalie} {
    // Nobody should leave the ball to a teammate who was last seen long ago.
    constexpr double teammate_margin_per_cycle = 0.1;
    if (!must_not_touch()) self.meets = now.ball_kickable() ? 0 : skills::planned_meeting(now, path, self.reach);
    for (const TrackedPlayer& player : now.opponents) opponents.push_back(figure_of(player, now.opponent_type(), now));
    settle_their_goalie(opponents, now);
    for (Figure& opponent : opponents) opponent.meets = skills::cycles_to_meet(path, opponent.reach, opponent.frozen);
    offside_line = their_offside_line(opponents, now.ball.position);
    our_back_line = std::min({0.0, now.ball.position.x, self.goalie ? 0 : now.self.position.x});
    for (const TrackedPlayer& player : now.teammates) {
        Figure& mate = teammates.push_back(figure_of(player, now.roster->type_of(player.unum), now));
        mate.goalie |= mate.unum == 0 && distance(mate.position(), field::our_goal) < field::goal_area_length;
        mate.meets = skills::cycles_to_meet(path, mate.reach, mate.frozen, teammate_margin_per_cycle * mate.age);
        // The goalie is not to be relied on: it leaves its goal only for a sure thing.
        if ((mate.goalie && mate.meets > 1) || (memory.offside[mate.unum] && mate.meets > 0))
            mate.meets = Figure::never;
        if (!mate.goalie) our_back_line = std::min(our_back_line, mate.position().x);
    }
    first_to_ball_first(teammates, now.ball.position);
    first_to_ball_first(opponents, now.ball.position);
    const int ours = std::min(self.meets, teammate_meets());
    ball_seems_lost = opponent_meets() + 1 < ours || (opponent_meets() == 0 && ours > 0);
    phase = phase_of(*this);
    focus = field::nearest_on_pitch(path.at(std::min({self.meets, teammate_meets(), opponent_meets()})));
    if (self.meets == 0) appraise_teammates(*this);
}

Vec2 Reading::home() const {
    // Nobody is offside in its own half, so backs follow the attack there only as far as they stay behind everyone.
    constexpr double head_start = 4, halfway = -1;
    Vec2 place = line_up.home(self.unum, phase, focus);
    if (role() != Role::back) return place;
    for (const Figure& opponent : opponents) {
        place.x = std::min(place.x, std::max(opponent.position().x - head_start, halfway));
    }
    return place;
}

bool Reading::goal_threatened() const {
    constexpr double wide_by_noise = 1;  // metres
    const Vec2 ball = now.ball.position, velocity = now.ball.velocity;
    if (velocity.x >= 0 || path.at(skills::BallPath::horizon).x > -field::half_length) return false;
    const double crossing = ball.y + velocity.y * (-field::half_length - ball.x) / velocity.x;
    return std::abs(crossing) < now.server->goal_width / 2 + wide_by_noise;
}

Memory remember(const Reading& reading, const Strategy& chosen) {
    const Situation& now = reading.now;
    Memory next = reading.memory;
    next.phase = reading.phase;
    next.signs_of_loss = reading.ball_seems_lost ? next.signs_of_loss + 1 : 0;
    next.we_touched_last = we_touched_last(reading);
    next.ball = {now.ball.position, now.ball.velocity};
    next.strategy = chosen;
    next.offside = who_is_offside(reading);
    next.barred_until = barred_until(reading, chosen);
    if (now.status.is_ours(Mode::penalty_setup) && next.mode != now.status.mode) ++next.penalties;
    next.mode = now.status.mode;
    next.cycles_on_ball = now.ball_kickable() ? next.cycles_on_ball + 1 : 0;
    return next;
}

}  // namespace soccer::tactics
