// rtdevs-soccer with two more component types: a Planner, and a particle filter for PlayerPosition.
// To use one, name it in a copy of soccer/agent.json and pass that copy as --agent.

#include <soccer/agent/planner.hpp>
#include <soccer/agent/position_components.hpp>
#include <soccer/main.hpp>

#include "soccer_particle_filter.hpp"

using soccer::Strategy;
using soccer::Vec2;

// Coordinates are the team's own: it always attacks towards +x.
constexpr Vec2 own_goal{-50, 0};
constexpr Vec2 their_goal{52.5, 0};

// Two rows of five, which follow the ball up and down the pitch.
Vec2 place_in_row(int unum, double ball_x) { return {(unum <= 6 ? -25 : -10) + ball_x * 0.5, (unum % 5 - 2) * 11.0}; }

bool nearest_to_ball(const soccer::Situation& now) {
    const double own = distance(now.self.position, now.ball.position);
    for (const soccer::TrackedPlayer& mate : now.teammates) {
        if (!mate.goalie && distance(mate.position, now.ball.position) < own) return false;
    }
    return true;
}

Strategy plan(const soccer::Situation& now) {
    using enum Strategy::Kind;
    const soccer::GameStatus& status = now.status;
    const bool in_play = status.mode.kind == soccer::Mode::play_on;
    if (in_play || status.our_restart()) {
        if (now.ball_kickable()) {
            const bool carry = in_play && !status.goalie && distance(now.self.position, their_goal) > 20;
            return {.kind = carry ? attack : shoot, .target = their_goal};
        }
        const bool mine = status.goalie ? distance(now.ball.position, own_goal) < 12 : nearest_to_ball(now);
        if (mine) return {.kind = go_to_ball};
    }
    return {.kind = defend, .target = status.goalie ? own_goal : place_in_row(status.unum, now.ball.position.x)};
}

int main(int argc, char** argv) {
    devs::Registry registry = soccer::standard_registry();
    registry.add("my_planner", [](devs::Params&) { return std::make_unique<soccer::Planner>(&plan); });
    registry.add("particle_filter", [](devs::Params& params) {
        return std::make_unique<soccer::Locator>(ParticleFilter{params.get<unsigned>("particles", 200)});
    });
    return soccer::main(argc, argv, registry);
}
