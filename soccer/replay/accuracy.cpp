#include <soccer/replay/accuracy.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace soccer {
namespace {

/// A number that was read cycles ago may have passed to another track, and then its error counts in full.
const Truth::Player* true_player(const Truth& truth, Side side, int unum, Vec2 believed) {
    const Truth::Player* nearest = nullptr;
    for (const Truth::Player& player : truth.players) {
        if (player.side != side) continue;
        if (player.unum == unum) return &player;
        if (!nearest || distance(player.position, believed) < distance(nearest->position, believed)) nearest = &player;
    }
    return nearest;
}

std::string accuracy_row(std::string_view title, const ErrorByDistance& errors) {
    std::string row = fmt::format("{:<26}", title);
    bool any = false;
    for (const MeanError& band : errors.bands) {
        any |= band.count > 0;
        row += fmt::format("{:>15}", band.count > 0 ? fmt::format("{:.3f} ({})", band.mean(), band.count) : "-");
    }
    return any ? row + '\n' : "";
}

}  // namespace

void MeanError::add(double error) {
    sum += error;
    worst = std::max(worst, error);
    ++count;
}

void ErrorByDistance::add(double range, double error) {
    bands[static_cast<std::size_t>(std::upper_bound(edges.begin(), edges.end(), range) - edges.begin())].add(error);
}

void Accuracy::add(const ReplayedCycle& believed, const Truth& truth) {
    const Side side = believed.status.side;
    ++cycles;
    if (believed.self.known) {
        position.add(distance(mirrored_for(side, believed.self.position), truth.position));
        if (truth.body) body.add((mirrored_for(side, believed.self.body) - *truth.body).abs());
    }
    if (const BallPosition& ball = believed.ball; ball.known && truth.ball) {
        const double range = distance(*truth.ball, truth.position);
        (ball.age == 0 ? ball_seen : ball_unseen).add(range, distance(mirrored_for(side, ball.position), *truth.ball));
        if (ball.age == 0 && truth.ball_velocity) {
            ball_velocity_seen.add(range, distance(mirrored_for(side, ball.velocity), *truth.ball_velocity));
        }
    }
    const auto add_team = [&](const TrackedTeam& team, Side its_side) {
        for (const TrackedPlayer& player : team) {
            const Vec2 place = mirrored_for(side, player.position);
            if (const Truth::Player* real = true_player(truth, its_side, player.unum, place)) {
                (player.age == 0 ? players_seen : players_unseen)
                    .add(distance(real->position, truth.position), distance(real->position, place));
            }
        }
        for (const Truth::Player& real : truth.players) {
            if (real.side != its_side || (its_side == side && real.unum == believed.status.unum)) continue;
            const bool missed = std::none_of(team.begin(), team.end(), [&](const TrackedPlayer& player) {
                return distance(mirrored_for(side, player.position), real.position) < missed_by;
            });
            players_missed.add(distance(real.position, truth.position), missed ? 1 : 0);
        }
    };
    add_team(believed.teammates, side);
    add_team(believed.opponents, opposite(side));
}

std::string Accuracy::report() const {
    std::string text =
        fmt::format("Own position: known in {} of the {} cycles that have a truth\n", position.count, cycles);
    if (position.count > 0)
        text += fmt::format("  mean error {:.4f} m, worst {:.3f} m\n", position.mean(), position.worst);
    if (body.count > 0) text += fmt::format("  body direction: mean error {:.2f} degrees\n", body.mean());

    const std::string rows = accuracy_row("ball, seen", ball_seen) + accuracy_row("ball, remembered", ball_unseen) +
                             accuracy_row("ball's velocity, seen", ball_velocity_seen) +
                             accuracy_row("players, seen", players_seen) +
                             accuracy_row("players, remembered", players_unseen) +
                             accuracy_row(fmt::format("share missed by over {} m", missed_by), players_missed);
    if (rows.empty()) return text;
    text += fmt::format("{:<26}", "Mean error in m (samples)");
    int near = 0;
    for (const int far : ErrorByDistance::edges)
        text += fmt::format("{:>15}", fmt::format("{}-{} m", std::exchange(near, far), far));
    return text + fmt::format("{:>15}\n", fmt::format("over {} m", near)) + rows;
}

}  // namespace soccer
