#pragma once

#include <soccer/protocol/commands.hpp>
#include <soccer/skills/reach.hpp>

#include <array>
#include <optional>

namespace soccer::skills {

/// Where the ball will be in each of the coming cycles, if nobody touches it.
class BallPath {
public:
    static constexpr int horizon = 50;

    BallPath(physics::Motion ball, double decay);

    /// After the horizon the ball counts as lying still.
    Vec2 at(int cycles) const { return points_[static_cast<std::size_t>(std::min(cycles, horizon))]; }

private:
    std::array<Vec2, horizon + 1> points_;
};

/// The first cycle, from `earliest` on, in which a player who starts after `delay` has the ball with `margin` metres
/// to spare.
int cycles_to_meet(const BallPath& path, const Reach& player, double delay = 0, double margin = 0, int earliest = 0);

/// The cycle in which this player plans to meet the ball: the first that leaves some room for noise.
int planned_meeting(const Situation& now, const BallPath& path, const Reach& self);

/// Runs to meet the ball as early as possible. With `hands`, a goalie's longer reach counts.
BodyCommand intercept(const Situation& now, bool hands);

/// The catch, if this player is a goalie who can legally reach the ball with at least that chance.
std::optional<Catch> catch_ball(const Situation& now, double least_chance);

}  // namespace soccer::skills
