#include <soccer/skills/dribbling.hpp>
#include <soccer/skills/kicking.hpp>
#include <soccer/skills/pacing.hpp>
#include <soccer/skills/running.hpp>
#include <soccer/world/forecast.hpp>

#include <cmath>

namespace soccer::skills {
namespace {

/// Where a dribbler keeps the ball, in metres ahead of it and to one side.
constexpr Vec2 dribbling_offset{0.45, 0.5};

bool would_collide(const Situation& now, Vec2 player, Vec2 ball) {
    constexpr double clearance = 0.1;
    return distance(player, ball) < now.own_type().player_size + now.server->ball_size + clearance;
}

}  // namespace

std::optional<Touch> touch_ahead(const Situation& now, const Reach& self, Vec2 along, int cycles, double side) {
    const double legs = affordable_power(now, true) / now.server->max_dash_power;
    const Vec2 runner = self.drifted(cycles) + along * (legs * self.sprint_turning(cycles - 1, along.dot(self.facing)));
    const Vec2 meeting = runner + Vec2{dribbling_offset.x, side * dribbling_offset.y}.rotated(along);
    const Vec2 velocity = (meeting - now.ball.position) / physics::travel_factor(now.server->ball_decay, cycles);
    if (would_collide(now, now.self.position + now.self.velocity, now.ball.position + velocity)) return std::nullopt;
    return Touch{velocity, meeting};
}

std::optional<BodyCommand> run_beside_ball(const Situation& now, Vec2 meeting) {
    const Vec2 along = (meeting - now.self.position).with_length(1);
    const double side = along.cross(now.ball.position - now.self.position) > 0 ? 1 : -1;
    const Vec2 route = meeting - along.perpendicular() * (side * dribbling_offset.y) - now.self.position;
    for (const double share : {1.0, 0.6}) {
        const BodyCommand command = stride(now, route.direction(), share * affordable_power(now, true));
        const Forecast next = forecast(now, command);
        if (!would_collide(now, next.self.position, next.ball.position)) return command;
    }
    return std::nullopt;
}

BodyCommand dribble_to(const Situation& now, Vec2 target) {
    constexpr int cycles = 5;
    constexpr double on_course = 0.25;  // metres a cycle
    const Vec2 along = (target - now.self.position).with_length(1);
    const double side = along.cross(now.ball.position - now.self.position) > 0 ? 1 : -1;
    const auto touch = touch_ahead(now, own_reach(now), along, cycles, side);
    if (!touch) return hold(now, target);
    if (distance(touch->velocity, now.ball.velocity) < on_course) {
        if (const auto run = run_beside_ball(now, touch->meeting)) return *run;
    }
    return kick_with(now, touch->velocity);
}

}  // namespace soccer::skills
