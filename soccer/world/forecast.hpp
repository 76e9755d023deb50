#pragma once

#include <soccer/physics/ball_contact.hpp>
#include <soccer/physics/running.hpp>
#include <soccer/world/situation.hpp>

#include <optional>

namespace soccer {

/// The player and the ball in the next cycle.
struct Forecast {
    physics::Motion self;
    Angle body;
    physics::Motion ball;
};

/// What `command` brings about if there is no noise and nobody else interferes.
inline Forecast forecast(const Situation& now, const std::optional<BodyCommand>& command) {
    const PlayerType& type = now.own_type();
    const BodyCommand done = command && !now.body.frozen() ? *command : Turn{};
    const physics::Runner runner = physics::step(
        {{now.self.position, now.self.velocity}, now.self.body, {.level = now.body.stamina, .effort = now.body.effort}},
        done, type, *now.server);
    Vec2 push;
    if (const auto* kick = std::get_if<Kick>(&done); kick && now.ball_kickable()) {
        const Vec2 ball = physics::in_body_axes(now.ball.position, now.self.position, now.self.body);
        push = physics::kick_acceleration(*kick, ball, type, *now.server).rotated(now.self.body);
    }
    return {runner.motion, runner.body,
            physics::step({now.ball.position, now.ball.velocity}, physics::ball_dynamics(*now.server), push)};
}

}  // namespace soccer
