#include <soccer/pitch/referee/places.hpp>
#include <soccer/pitch/referee/referee.hpp>

#include <cmath>

namespace soccer::pitch {
namespace {

// In cycles.
constexpr int pause_after_goal = 50;
constexpr int pause_after_offence = 30;
/// The offenders are moved away from the ball for the last part of that pause.
constexpr int clearing_time = 5;

/// With no coach to choose, each team gets the types in their order, the goalie first.
void hand_out_types(Scene& scene) {
    BySide<std::size_t> next;
    for (const bool goalies : {true, false}) {
        for (Player& player : scene.players) {
            if (player.present && player.goalie == goalies)
                player.type = &scene.conditions->types[next[player.side()]++];
        }
    }
}

}  // namespace

void Referee::judge_cycle(Scene& scene) {
    scene.length = timetable_.length;
    ++cycles_in_mode_;
    if (scene.mode.stops_clock()) {
        scene.touches.clear();
        if (scene.mode.kind == Mode::before_kick_off) {
            await_kick_off(scene);
        } else if (scene.mode.kind != Mode::time_over) {
            await_restart(scene);
        }
    } else {
        judge_touches(scene);
        ++scene.time;
        keep_time(scene);
        watch_for_stall(scene);
        if (scene.mode.is_restart()) watch_restart(scene);
        if (!scene.mode.stops_clock()) watch_ball(scene);
    }
    keep_near_pitch(scene);
    last_ball_ = scene.ball.position;
    scramble_ = {};
}

void Referee::await_kick_off(Scene& scene) {
    const Side side = second_half_ ? Side::right : Side::left;
    keep_in_own_halves(scene, side, random_);
    if (cycles_in_mode_ < timetable_.kick_off_wait) return;
    if (!second_half_) hand_out_types(scene);
    for (Player& player : scene.players) player.stamina = physics::fresh_stamina(*player.type, scene.server());
    award(scene, {Mode::kick_off, side}, {});
}

void Referee::await_restart(Scene& scene) {
    const PlayMode pause = scene.mode;
    const Side taker = opposite(pause.side);
    if (pause.kind == Mode::goal) {
        if (cycles_in_mode_ <= pause_after_goal) return;
        award(scene, {Mode::kick_off, taker}, {});
        keep_in_own_halves(scene, taker, random_);
    } else {
        if (cycles_in_mode_ > pause_after_offence - clearing_time) keep_from_ball(scene, pause.side);
        if (pause.kind == Mode::offside) keep_behind_mark(scene, pause.side, offside_mark_);
        if (cycles_in_mode_ <= pause_after_offence) return;
        const bool in_own_area = in_penalty_area(scene.ball.position, pause.side, scene.server().ball_size);
        const bool indirect = pause.kind == Mode::back_pass || (pause.kind == Mode::foul_charge && in_own_area);
        announce(scene, {indirect ? Mode::indirect_free_kick : Mode::free_kick, taker});
    }
    ++scene.time;
    keep_time(scene);
}

void Referee::keep_time(Scene& scene) {
    if (scene.time >= timetable_.length) {
        scene.calls.push_back({.notice = Notice::time_up});
        announce(scene, {Mode::time_over});
    } else if (!second_half_ && scene.time >= timetable_.length / 2) {
        second_half_ = true;
        scene.calls.push_back({.notice = Notice::half_time});
        award(scene, {Mode::before_kick_off}, {});
        keep_in_own_halves(scene, Side::right, random_);
    }
}

void Referee::watch_for_stall(Scene& scene) {
    const ServerParams& server = scene.server();
    if (scene.mode.kind != Mode::play_on || distance(scene.ball.position, stall_centre_) > server.ball_stuck_area) {
        stall_centre_ = scene.ball.position;
        stall_cycles_ = 0;
    } else if (++stall_cycles_ >= server.drop_ball_time) {
        drop_ball(scene);
    }
}

void Referee::watch_restart(Scene& scene) {
    const Side taker = scene.mode.side;
    offside_ = {};  // a bump marks nobody while the ball is dead
    if (scene.mode.kind == Mode::goal_kick) {
        keep_from_penalty_area(scene, taker);
        if (!in_penalty_area(scene.ball.position, taker, scene.server().ball_size)) {
            return announce(scene, {Mode::play_on});
        }
    } else {
        if (scene.mode.kind == Mode::kick_off) keep_in_own_halves(scene, taker, random_);
        keep_from_ball(scene, opposite(taker));
    }
    if (cycles_in_mode_ >= scene.server().drop_ball_time) drop_ball(scene);
}

bool Referee::is_goal(const Scene& scene) const {
    const Vec2 ball = scene.ball.position;
    const double line = std::copysign(field::half_length + scene.server().ball_size, ball.x);
    const double mouth = scene.server().goal_width / 2 + field::goal_post_radius;
    const bool came_round_the_post = std::abs(last_ball_.x) > field::half_length && std::abs(last_ball_.y) > mouth;
    if (!indirect_.allows_goal() || came_round_the_post || std::abs(last_ball_.x) > std::abs(line)) return false;
    return std::abs(std::lerp(last_ball_.y, ball.y, (line - last_ball_.x) / (ball.x - last_ball_.x))) <= mouth;
}

void Referee::watch_ball(Scene& scene) {
    const ServerParams& server = scene.server();
    const Vec2 ball = scene.ball.position;
    const Side defender = ball.x < 0 ? Side::left : Side::right;
    const Side attacker = opposite(defender);
    const bool over_goal_line = std::abs(ball.x) > field::half_length + server.ball_size;
    const bool carried_up_the_pitch = scene.holder && side_of(*scene.holder) == attacker;

    if (over_goal_line && !carried_up_the_pitch && is_goal(scene)) {
        ++scene.score[attacker];
        award(scene, {Mode::goal, attacker}, ball);
    } else if (scene.holder) {
        const Side holder = side_of(*scene.holder);
        if (!in_penalty_area(ball, holder, server.ball_size)) penalise(scene, Mode::catch_fault, holder);
    } else if (over_goal_line && scene.last_touched == defender) {
        award(scene, {Mode::corner_kick, attacker}, corner_spot(ball, attacker, server));
    } else if (over_goal_line) {
        award(scene, {Mode::goal_kick, defender}, goal_kick_spot(ball, defender));
    } else if (std::abs(ball.y) > field::half_width + server.ball_size) {
        if (!scene.last_touched) return drop_ball(scene);
        award(scene, {Mode::kick_in, opposite(*scene.last_touched)}, nearest_on_pitch(ball));
    }
}

}  // namespace soccer::pitch
