#include <soccer/pitch/referee/referee.hpp>

#include <soccer/pitch/referee/places.hpp>

namespace soccer::pitch {

void Referee::announce(Scene& scene, PlayMode mode) {
    scene.mode = mode;
    scene.calls.push_back({.mode = mode, .number = mode.kind == Mode::goal ? scene.score[mode.side] : 0});
    cycles_in_mode_ = 0;
    if (mode.kind == Mode::play_on) return;

    scene.holder.reset();
    scene.last_touched.reset();
    offside_ = {};
    restart_ = {};
    back_pass_ = {};
    indirect_ = IndirectRule{mode.kind == Mode::indirect_free_kick};
    if (mode.is_restart()) keep_from_ball(scene, opposite(mode.side));
}

void Referee::award(Scene& scene, PlayMode mode, Vec2 spot) {
    scene.ball = {};
    scene.ball.position = spot;
    announce(scene, mode);
}

void Referee::penalise(Scene& scene, Mode offence, Side offender) {
    award(scene, {offence, offender}, outside_penalty_area(nearest_on_pitch(scene.ball.position), offender));
}

void Referee::drop_ball(Scene& scene) {
    const Vec2 spot = nearest_on_pitch(scene.ball.position);
    award(scene, {Mode::drop_ball}, outside_penalty_area(spot, spot.x < 0 ? Side::left : Side::right));
    keep_from_ball(scene, Side::left);
    keep_from_ball(scene, Side::right);
    announce(scene, {Mode::play_on});
    stall_centre_ = scene.ball.position;
    stall_cycles_ = 0;
}

}  // namespace soccer::pitch
