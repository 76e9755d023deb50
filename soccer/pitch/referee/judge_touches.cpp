#include <soccer/pitch/referee/places.hpp>
#include <soccer/pitch/referee/referee.hpp>

namespace soccer::pitch {

void Referee::judge_touches(Scene& scene) {
    for (const Touch& touch : scene.touches) {
        if (scene.mode.stops_clock() || judge_touch(scene, touch)) break;
    }
    scene.touches.clear();
}

bool Referee::judge_touch(Scene& scene, const Touch& touch) {
    using enum Touch::Kind;
    const Player& player = scene.players[touch.player];
    if (judge_offside(scene, player, touch.kind)) return true;
    if (touch.kind == miss) return false;

    const bool tackled = touch.kind == tackle || touch.kind == foul_tackle;
    const bool struck = tackled || touch.kind == kick;
    if (judge_restart(scene, player, struck)) return true;
    remember(scene, touch, struck);
    if (tackled) return judge_foul(scene, player, touch.kind == foul_tackle);
    return (touch.kind == hold || touch.kind == parry) && judge_handling(scene, player, touch.kind == hold);
}

bool Referee::judge_offside(Scene& scene, const Player& player, Touch::Kind kind) {
    const bool touched = kind != Touch::Kind::miss;
    if (touched && (scramble_.touched.left || scramble_.touched.right)) {  // nobody can tell who played it
        offside_ = {};
        return false;
    }
    const bool involved =
        touched || distance(player.position, scene.ball.position) < scene.server().offside_active_area_size;
    if (const std::optional<Vec2> mark = offside_.mark(player.slot); mark && involved) {
        offside_mark_ = *mark;
        award(scene, {Mode::offside, player.side()}, offside_spot(*mark, scene.server()));
        return true;
    }
    const Mode mode = scene.mode.kind;
    if (touched && mode != Mode::kick_in && mode != Mode::corner_kick && mode != Mode::goal_kick) {
        offside_.mark_teammates(scene, player);
    }
    return false;
}

bool Referee::judge_restart(Scene& scene, const Player& player, bool struck) {
    const PlayMode mode = scene.mode;
    if (mode.kind == Mode::goal_kick && player.side() != mode.side) {
        award(scene, mode, goal_kick_spot(scene.ball.position, mode.side));
        return true;
    }
    if (restart_.forbids(player)) {
        penalise(scene, Mode::free_kick_fault, player.side());
        return true;
    }
    restart_.touched_by(player);
    if (struck && mode.is_restart()) {
        restart_.taken_by(player);
        if (mode.kind != Mode::goal_kick) announce(scene, {Mode::play_on});
    }
    return false;
}

void Referee::remember(Scene& scene, const Touch& touch, bool struck) {
    const Player& player = scene.players[touch.player];
    if (struck || scene.mode.kind == Mode::play_on) indirect_.touched_by(player);
    if (touch.force >= scramble_.greatest_force) {
        scramble_.greatest_force = touch.force;
        scene.last_touched = player.side();
    }
    scramble_.touched[player.side()] = true;
    if (scramble_.touched.left && scramble_.touched.right) {
        back_pass_ = {};
    } else if (struck) {
        back_pass_.kicked_by(player);
    }
}

bool Referee::judge_handling(Scene& scene, const Player& goalie, bool held) {
    const Side side = goalie.side();
    const Vec2 ball = nearest_on_pitch(scene.ball.position);
    if (held) scene.calls.push_back({.notice = Notice::goalie_catch_ball, .side = side});

    if (!in_penalty_area(scene.ball.position, side, scene.server().ball_size)) {
        penalise(scene, Mode::catch_fault, side);
    } else if (back_pass_.forbids(goalie)) {
        award(scene, {Mode::back_pass, side}, outside_goal_areas(ball));
    } else if (held) {
        award(scene, {Mode::free_kick, side}, ball);
        scene.holder = goalie.slot;
    } else {
        back_pass_ = {};
        return false;
    }
    return true;
}

bool Referee::judge_foul(Scene& scene, const Player& tackler, bool intended) {
    if (!intended && !tackles_from_behind(scene, tackler)) return false;
    if (!random_.chance(tackler.type->foul_detect_probability)) return false;
    const Vec2 spot = outside_goal_areas(nearest_on_pitch(tackler.position));
    award(scene, {Mode::foul_charge, tackler.side()}, outside_penalty_area(spot, opposite(tackler.side())));
    return true;
}

}  // namespace soccer::pitch
