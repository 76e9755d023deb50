#include <soccer/physics/running.hpp>
#include <soccer/protocol/quantisation.hpp>
#include <soccer/world/odometry.hpp>
#include <soccer/world/senses.hpp>
#include <soccer/world/sensor_bounds.hpp>

#include <cmath>
#include <numbers>
#include <utility>

namespace soccer {
namespace {

/// The standard deviation of a value spread evenly over plus and minus `reach`.
constexpr double spread_of(double reach) { return reach * std::numbers::inv_sqrt3; }

/// What an unknown turn may do to the face, in degrees.
constexpr double unknown_turn_error = 60;
/// A collision stops a player somewhere along its step, and the referee's pushes are as large.
constexpr double jostle_error = 0.2;

}  // namespace

Movement Odometry::advance(const SenseBody& body, const Game& game) {
    const int steps = last_ ? steps_between(*last_, body) : 1;
    if (steps == 0) return {.neck = neck_};
    const SenseBody last = last_.value_or(body);
    last_ = body;
    const PlayerType& type = game.own_type();
    const Angle last_neck = neck_;

    Movement movement;
    follow_neck(body, *game.server, movement);

    const physics::Runner before{.motion = {{}, sensed_velocity(last, last_neck)},
                                 .stamina = {.level = last.stamina, .effort = last.effort}};
    const auto stride = body.executed ? physics::stride(*body.executed, before, type, *game.server) : physics::Stride{};
    movement.turn += stride.turn;
    movement.turn_error += spread_of(game.server->player_rand * std::abs(stride.turn));
    if (steps > 1 || (!body.executed && body.counts.turn != last.counts.turn)) movement.turn_error = unknown_turn_error;

    if (body.collisions.any()) {
        // The sensed velocity is the rebound's, so the step is worked out from the command instead.
        const Vec2 step = physics::accelerated(before.motion.velocity, stride.acceleration,
                                               physics::player_dynamics(type, *game.server));
        movement.displacement = step.rotated(-(neck_ + degrees(stride.turn)));
        movement.displacement_error = jostle_error;
    } else {
        // The velocity that is sensed is the last step itself, noise included, after one decay.
        movement.displacement = sensed_velocity(body, {}) / type.player_decay;
        movement.displacement_error = spread_of(sensed_speed_step / 2) / type.player_decay;
    }
    movement.displacement_error += (steps - 1) * type.player_speed_max;
    if (const Move* move = body.executed ? std::get_if<Move>(&*body.executed) : nullptr)
        movement.placed_at = move->target;
    return movement;
}

void Odometry::follow_neck(const SenseBody& body, const ServerParams& server, Movement& movement) {
    // A neck at a whole degree can be reported as the degree before it, so the bounds are a hair wider than exact.
    constexpr double hair = 1e-6;
    const Interval sensed = truncated_angle_bounds(body.neck);
    Angle neck = body.executed_turn_neck ? physics::turned_neck(neck_, *body.executed_turn_neck, server) : neck_;
    if (!Interval{sensed.low - hair, sensed.high + hair}.contains(neck.degrees())) {
        neck = degrees(sensed.middle());
        movement.turn_error = neck_error_ = std::sqrt(sensed.variance());
    } else if (neck.degrees() == server.minneckang || neck.degrees() == server.maxneckang) {
        movement.turn_error = std::exchange(neck_error_, 0);
    }
    movement.turn = neck.degrees() - neck_.degrees();
    movement.neck = neck_ = neck;
}

}  // namespace soccer
