#include <soccer/match/statistics.hpp>

namespace soccer::match {

void Statistics::add(const Scene& scene) {
    teams = scene.teams;
    score = scene.score;
    cycles = scene.time;
    finished = scene.mode.kind == Mode::time_over;
    if (scene.mode.kind == Mode::play_on && scene.last_touched) ++cycles_in_possession[*scene.last_touched];
    for (const RefereeCall& call : scene.calls) {
        if (!call.mode) continue;
        if (call.mode->kind == Mode::drop_ball) ++drop_balls;
        for (std::size_t kind = 0; kind < counted_calls.size(); ++kind) {
            if (call.mode->kind == counted_calls[kind].mode) ++calls[kind][call.mode->side];
        }
    }
}

double Statistics::possession(Side side) const {
    const double total = cycles_in_possession.left + cycles_in_possession.right;
    return total > 0 ? cycles_in_possession[side] / total : 0.5;
}

}  // namespace soccer::match
