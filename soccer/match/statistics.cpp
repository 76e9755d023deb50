#include <soccer/match/statistics.hpp>

#include <algorithm>
#include <cmath>

namespace soccer::match {
namespace {

/// The side that scores if the ball is left alone, or that just has.
std::optional<Side> about_to_score(const Scene& scene) {
    if (scene.mode.kind == Mode::goal) return scene.mode.side;
    const Vec2 from = scene.ball.position;
    const Vec2 to = physics::resting_place(scene.ball, scene.server().ball_decay);
    if (scene.mode.kind != Mode::play_on || std::abs(to.x) <= std::max(field::half_length, std::abs(from.x))) return {};
    const double crossing =
        std::lerp(from.y, to.y, (std::copysign(field::half_length, to.x) - from.x) / (to.x - from.x));
    if (std::abs(crossing) > scene.server().goal_width / 2) return {};
    return to.x > 0 ? Side::left : Side::right;
}

}  // namespace

// A second touch to a ball that is already bound for the goal belongs to the same shot.
void Statistics::count_shot(const Scene& scene) {
    const std::optional<Side> side = about_to_score(scene);
    if (shooting_ == side) return;
    const auto struck = [&](const pitch::Player& player) {
        const bool tackled = player.tackling == scene.server().tackle_cycles - 1;
        return player.side() == side && (tackled || (player.doings.kicked && !player.doings.missed));
    };
    shooting_ = std::any_of(scene.players.begin(), scene.players.end(), struck) ? side : std::nullopt;
    if (shooting_) ++shots[*shooting_];
}

void Statistics::add(const Scene& scene) {
    teams = scene.teams;
    score = scene.score;
    cycles = scene.time;
    finished = scene.mode.kind == Mode::time_over;
    if (scene.mode.kind == Mode::play_on && scene.last_touched) ++cycles_in_possession[*scene.last_touched];
    count_shot(scene);
    for (const RefereeCall& call : scene.calls) {
        if (!call.mode) continue;
        if (call.mode->kind == Mode::drop_ball) ++drop_balls;
        for (std::size_t kind = 0; kind < counted_calls.size(); ++kind) {
            if (call.mode->kind == counted_calls[kind].mode) ++calls[kind][call.mode->side];
        }
    }
}

std::vector<std::pair<std::string_view, BySide<int>>> Statistics::counts() const {
    std::vector<std::pair<std::string_view, BySide<int>>> named{{"shots", shots}};
    for (std::size_t kind = 0; kind < counted_calls.size(); ++kind)
        named.emplace_back(counted_calls[kind].name, calls[kind]);
    return named;
}

double Statistics::possession(Side side) const {
    const double total = cycles_in_possession.left + cycles_in_possession.right;
    return total > 0 ? cycles_in_possession[side] / total : 0.5;
}

}  // namespace soccer::match
