#include <soccer/physics/ball_contact.hpp>
#include <soccer/world/ball_tracker.hpp>
#include <soccer/world/speech.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace soccer {
namespace {

using BallBelief = Gaussian<4>;

Vec2 ball_position_in(const BallBelief& belief) { return {belief.mean[0], belief.mean[1]}; }
Vec2 ball_velocity_in(const BallBelief& belief) { return {belief.mean[2], belief.mean[3]}; }
double position_error_of(const BallBelief& belief) {
    return std::sqrt(belief.covariance[0][0] + belief.covariance[1][1]);
}

/// Along each axis, of a vector whose direction is random and whose length is spread evenly up to `longest`.
constexpr double noise_variance(double longest) { return longest * longest / 6; }

BallBelief ball_belief(Vec2 position, double position_variance, double velocity_variance) {
    BallBelief belief{{position.x, position.y, 0, 0}};
    belief.covariance[0][0] = belief.covariance[1][1] = position_variance;
    belief.covariance[2][2] = belief.covariance[3][3] = velocity_variance;
    return belief;
}

/// One cycle on, with an acceleration that is known up to `push_variance`.
void roll(BallBelief& belief, const ServerParams& server, Vec2 push, double push_variance) {
    // The observer's own position is corrected by about this much in a cycle, and the ball's must be free to follow.
    constexpr double observer_drift = square(0.01);
    const physics::Motion before{ball_position_in(belief), ball_velocity_in(belief)};
    const physics::Motion after = physics::step(before, physics::ball_dynamics(server), push);
    const double decay = server.ball_decay;
    const double variance =
        push_variance + noise_variance(server.ball_rand * distance(after.position, before.position));
    belief.mean = {after.position.x, after.position.y, after.velocity.x, after.velocity.y};
    belief.spread_through({{{1, 0, 1, 0}, {0, 1, 0, 1}, {0, 0, decay, 0}, {0, 0, 0, decay}}});
    belief.add_noise({1, 0, decay, 0}, variance);
    belief.add_noise({0, 1, 0, decay}, variance);
    belief.covariance[0][0] += observer_drift;
    belief.covariance[1][1] += observer_drift;
}

/// A collision moves the ball to the player's edge and all but stops it.
void rebound(BallBelief& belief, double player_size) {
    constexpr double kept = physics::collision_rebound;
    belief.mean[2] *= kept;
    belief.mean[3] *= kept;
    belief.spread_through({{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, kept, 0}, {0, 0, 0, kept}}});
    belief.covariance[0][0] += square(player_size);
    belief.covariance[1][1] += square(player_size);
}

/// Applies all bounds to a belief, and returns how likely they were.
template <class Bounds>
double weigh(BallBelief& belief, Bounds bounds) {
    double likelihood = 1;
    for (auto& bound : bounds) likelihood *= belief.apply(bound);
    return likelihood;
}

/// Whether a seen player may be within `reach` of the seen ball, allowing for the blur of both distances.
bool may_be_near(const Seen& player, const Seen& ball, double reach, const ServerParams& server) {
    return std::abs(player.distance - ball.distance) < reach + ball.distance * server.quantize_step &&
           std::abs((player.direction - ball.direction).radians()) * std::min(player.distance, ball.distance) < reach;
}

}  // namespace

BallPosition BallTracker::update(const See& see, const PlayerPosition& self, std::span<const Hear> heard,
                                 const Game& game) {
    predict(see.body, game, last_body_ ? steps_between(*last_body_, see.body) : 0);
    last_body_ = see.body;
    last_self_ = self;
    follow_referee(game);

    const bool seen = self.known && see.sighting && see.sighting->ball;
    for (const Hear& hear : heard) hear_ball(hear, see.cycle(), game);
    if (seen) {
        see_ball(see, self, game);
    } else if (known_ && self.known && see.sighting) {
        constexpr double least_slack = 0.3;
        const double slack = least_slack + 3 * position_error_of(rolling_);
        known_ = !must_be_seen(ball_position_in(rolling_) - self.position, slack, self.face(), see.body.view_width,
                               *game.server);
    }
    constexpr int oldest_worth_knowing = 30;
    if (age_ > oldest_worth_knowing) known_ = false;

    return {.cycle = see.cycle(),
            .known = known_,
            .position = ball_position_in(rolling_),
            .velocity = ball_velocity_in(rolling_),
            .error = position_error_of(rolling_),
            .velocity_error = std::sqrt(rolling_.covariance[2][2] + rolling_.covariance[3][3]),
            .age = age_};
}

void BallTracker::predict(const SenseBody& body, const Game& game, int steps) {
    const ServerParams& server = *game.server;
    const double kick_variance = square(server.ball_accel_max / 2);
    Vec2 push;
    double push_variance = 0;
    if (const Kick* kick = body.executed ? std::get_if<Kick>(&*body.executed) : nullptr; kick && known_) {
        const Vec2 ball = physics::in_body_axes(ball_position_in(rolling_), last_self_.position, last_self_.body)
                              .capped(physics::kickable_distance(game.own_type(), server));
        push = physics::kick_acceleration(*kick, ball, game.own_type(), server).rotated(last_self_.body);
        // The kick's own noise, and what the doubt about the ball's place and the body's direction does to it.
        constexpr double least_doubt = 0.02;
        const double doubt = least_doubt + last_self_.face_error / Angle::degrees_per_radian;
        push_variance = push.length_squared() * square(doubt) +
                        noise_variance(physics::kick_noise(kick->power, ball, ball_velocity_in(rolling_).length(),
                                                           game.own_type(), server));
    }
    for (int step = steps; step > 0; --step) {
        const Vec2 own_push = step == 1 ? push : Vec2{};
        roll(rolling_, server, own_push, step == 1 ? push_variance : 0);
        // One kick in all the unseen cycles is far likelier than one in each.
        roll(kicked_, server, own_push, kick_variance / ++age_);
    }
    if (steps > 0 && body.collisions.ball) {
        rebound(rolling_, game.own_type().player_size);
        rebound(kicked_, game.own_type().player_size);
    }
}

void BallTracker::follow_referee(const Game& game) {
    constexpr double placed_variance = square(0.01);
    const PlayMode mode = game.status.mode;
    const bool changed = !(std::exchange(mode_, mode) == mode);
    if (mode.kind == Mode::before_kick_off || mode.kind == Mode::goal || mode.kind == Mode::kick_off) {
        kicked_ = rolling_ = ball_belief({}, placed_variance, placed_variance);
        known_ = true;
        age_ = 0;
    } else if (changed && (mode.is_restart() || mode.is_offence() || mode.kind == Mode::drop_ball)) {
        constexpr double moved_variance = square(3.0);
        kicked_ = rolling_ = ball_belief(ball_position_in(rolling_), moved_variance, placed_variance);
    }
}

void BallTracker::see_ball(const See& see, const PlayerPosition& self, const Game& game) {
    const ServerParams& server = *game.server;
    const Seen& ball = *see.sighting->ball;
    const Interval range = distance_bounds(ball.distance, server.quantize_step, see.body.focus.distance);
    const Vec2 along = Vec2::polar(1, self.face() + ball.direction);
    const Vec2 across = along.perpendicular();
    const double lever = range.middle();
    const double face_variance = square(self.face_error / Angle::degrees_per_radian);
    constexpr double least_blur = square(0.005);

    Bounds bounds;
    bounds.push_back({{along.x, along.y, 0, 0}, range + along.dot(self.position), least_blur});
    bounds.push_back(
        {{across.x, across.y, 0, 0},
         Interval::around(across.dot(self.position), range.high * seen_direction_error / Angle::degrees_per_radian),
         least_blur + square(lever) * face_variance});
    if (const auto change = change_bounds(ball)) {
        // Each speed is a share of the true distance, along axes that are themselves known only to half a degree.
        const Vec2 shares{change->away.middle(), change->clockwise.middle()};
        constexpr double axis_variance =
            Interval::around(0, seen_direction_error / Angle::degrees_per_radian).variance();
        const double blur = least_blur + square(lever) * shares.length_squared() * (axis_variance + face_variance);
        const auto bound_speed = [&](Vec2 axis, Interval share) {
            const Vec2 by_position = along * -share.middle();
            const double centre = axis.dot(self.velocity) + by_position.dot(self.position);
            bounds.push_back({{by_position.x, by_position.y, axis.x, axis.y},
                              Interval::around(centre, lever * share.width() / 2),
                              blur});
        };
        bound_speed(across, change->clockwise);
        bound_speed(along, change->away);
    }

    const double reach = physics::kickable_distance(game.opponent_type(), server);
    bool kicker_seen = false;
    bool contested = false;
    for (const SeenPlayer& player : see.sighting->players) {
        kicker_seen |=
            (player.kicked || player.tackling) && may_be_near(player, ball, reach + server.ball_speed_max, server);
        contested |= may_be_near(player, ball, 2 * reach, server);
    }
    constexpr double after_seen_kick = 0.9, within_reach = 0.25, unattended = 0.01;
    observe(bounds, self.position + along * lever,
            kicker_seen                             ? after_seen_kick
            : contested_ || (contested && age_ > 1) ? within_reach
                                                    : unattended * std::min(age_, 30),
            game);
    contested_ = contested;
}

void BallTracker::hear_ball(const Hear& hear, int cycle, const Game& game) {
    const auto report = report_in(hear, cycle);
    // Next to the player, its own senses are sharper than any report.
    if (!report || distance(report->ball.position, last_self_.position) < game.server->visible_distance) return;
    constexpr double rounding = 0.05;
    constexpr double velocity_blur = square(0.07);  // mostly the noise of the kick that is being announced
    const double blur = square(report->ball_error) / 2 + velocity_blur;
    const auto& [position, velocity] = report->ball;
    constexpr double kick_chance = 0.3;
    observe({{{1, 0, 0, 0}, Interval::around(position.x, rounding), blur},
             {{0, 1, 0, 0}, Interval::around(position.y, rounding), blur},
             {{0, 0, 1, 0}, Interval::around(velocity.x, rounding), velocity_blur},
             {{0, 0, 0, 1}, Interval::around(velocity.y, rounding), velocity_blur}},
            position, kick_chance, game);
    // The speaker could not foresee anyone else's kick.
    kicked_.add_noise({1, 0, 1, 0}, square(game.server->ball_accel_max / 2));
    kicked_.add_noise({0, 1, 0, 1}, square(game.server->ball_accel_max / 2));
}

void BallTracker::observe(const Bounds& bounds, Vec2 rough_position, double kick_chance, const Game& game) {
    const double rolled = known_ ? weigh(rolling_, bounds) * (1 - kick_chance) : 0;
    const double kicked = known_ ? weigh(kicked_, bounds) * kick_chance : 0;
    if (rolled + kicked > 0) {
        rolling_.blend(kicked_, kicked / (rolled + kicked));
    } else {
        constexpr double anywhere_near = square(10.0);
        rolling_ = ball_belief(rough_position, anywhere_near, square(game.server->ball_speed_max / 2));
        weigh(rolling_, bounds);
    }
    const PlayMode mode = game.status.mode;
    if (mode.stops_clock() || (mode.is_restart() && mode.kind != Mode::goal_kick))
        rolling_.mean[2] = rolling_.mean[3] = 0;
    kicked_ = rolling_;
    known_ = true;
    age_ = 0;
}

}  // namespace soccer
