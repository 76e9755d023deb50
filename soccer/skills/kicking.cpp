#include <soccer/geometry/areas.hpp>
#include <soccer/physics/ball_contact.hpp>
#include <soccer/skills/kicking.hpp>
#include <soccer/skills/running.hpp>

#include <algorithm>
#include <cmath>

namespace soccer::skills {
namespace {

// A ball that is kept stays this far from a collision and from the edge of reach, to allow for noise.
constexpr double collision_clearance = 0.2;
constexpr double edge_clearance = 0.22;

double nearest_kept(const Situation& now) {
    return now.own_type().player_size + now.server->ball_size + collision_clearance;
}
double furthest_kept(const Situation& now) { return now.kickable_distance() - edge_clearance; }
Vec2 next_position(const Situation& now) { return now.self.position + now.self.velocity; }

double kick_rate_at(const Situation& now, Vec2 ball, Vec2 player) {
    return physics::kick_rate(physics::in_body_axes(ball, player, now.self.body), now.own_type(), *now.server);
}

KickRange range_for(const Situation& now, physics::Motion ball, Vec2 player) {
    const ServerParams& server = *now.server;
    const double strongest =
        std::min(server.maxpower * kick_rate_at(now, ball.position, player), server.ball_accel_max);
    return {ball.velocity, strongest, server.ball_speed_max};
}

/// Null if all score -HUGE_VAL.
template <class Score>
const Tee* best_of(const Tees& tees, Score score) {
    const Tee* best = nullptr;
    double best_score = -HUGE_VAL;
    for (const Tee& tee : tees) {
        if (const double value = score(tee); value > best_score) {
            best_score = value;
            best = &tee;
        }
    }
    return best;
}

/// Without a tee, the best that can be done is to slow the ball down.
Kick touch_to(const Situation& now, const Tee* tee) {
    return kick_with(now, tee ? tee->spot - now.ball.position : Vec2{});
}

}  // namespace

double KickRange::fastest(Vec2 along) const {
    const double left = square(radius) - square(centre.cross(along));
    return left > 0 ? std::clamp(centre.dot(along) + std::sqrt(left), 0.0, speed_max) : 0;
}

KickRange kick_range(const Situation& now) {
    return range_for(now, {now.ball.position, now.ball.velocity}, now.self.position);
}

Tees tees(const Situation& now) {
    constexpr int directions = 16;
    constexpr double inside_lines = -0.3;
    const KickRange range = kick_range(now);
    const Vec2 step = Vec2::polar(1, degrees(360.0 / directions));
    Tees found;
    for (const double radius : {nearest_kept(now), furthest_kept(now)}) {
        Vec2 offset = Vec2::polar(radius, now.self.body);
        for (int i = 0; i < directions; ++i, offset = offset.rotated(step)) {
            const Vec2 spot = next_position(now) + offset;
            const Vec2 touch = spot - now.ball.position;
            if (!range.allows(touch) || !field::on_pitch(spot, inside_lines)) continue;
            found.push_back({spot, range_for(now, {spot, touch * now.server->ball_decay}, next_position(now)),
                             exposure(now, spot)});
        }
    }
    return found;
}

const Tee* tee_for(const Tees& tees, Vec2 along, double speed) {
    constexpr double worth_of_spare_speed = 0.02;  // of exposure, for a metre a cycle
    return best_of(tees, [&](const Tee& tee) {
        const double spare = tee.range.fastest(along) - speed;
        return spare >= 0 ? worth_of_spare_speed * spare - tee.exposure : -HUGE_VAL;
    });
}

Kick kick_with(const Situation& now, Vec2 velocity) {
    const Vec2 change = velocity - now.ball.velocity;
    const double power = change.length() / kick_rate_at(now, now.ball.position, now.self.position);
    return {std::min(power, now.server->maxpower), change.direction() - now.self.body};
}

Kick kick_to(const Situation& now, Vec2 target, double speed) {
    constexpr double near_enough = 0.95;  // of the speed
    constexpr double exposure_cost = 2;   // in metres a cycle
    const Vec2 along = (target - now.ball.position).with_length(1);
    const double fastest = kick_range(now).fastest(along);
    // The first touch of a restart is the only one that is safe from the referee.
    if (fastest >= speed * near_enough || now.status.mode.is_restart()) {
        return kick_with(now, along * std::min(speed, fastest));
    }
    const Tees spots = tees(now);
    if (const Tee* tee = tee_for(spots, along, speed)) return touch_to(now, tee);
    // No one touch is enough. A further one would stop the ball on its tee, and leave the kick its full strength.
    constexpr double worth_a_touch = 0.1;
    const auto promise = [&](const Tee& tee) {
        return std::max(tee.range.fastest(along), tee.range.radius - worth_a_touch);
    };
    const Tee* tee = best_of(spots, [&](const Tee& one) { return promise(one) - exposure_cost * one.exposure; });
    const bool gains = tee && promise(*tee) > fastest + worth_a_touch;
    return gains || fastest == 0 ? touch_to(now, tee) : kick_with(now, along * fastest);
}

double exposure(const Situation& now, Vec2 point) {
    constexpr double out_of_play = 4;   // metres
    constexpr double blur = 0.12;       // metres, and as much again for each cycle unseen
    constexpr double lunge = 0.55;      // what one dash adds straight ahead
    constexpr double shuffle = 0.25;    // and to the side
    constexpr double tackle_won = 0.8;  // a tackle often only knocks the ball loose
    const ServerParams& server = *now.server;
    double safe = 1;
    for (const TrackedPlayer& opponent : now.opponents) {
        const Vec2 offset = point - opponent.position - opponent.velocity;
        if (opponent.tackling || offset.length_squared() > square(out_of_play)) continue;
        const bool body_known = opponent.body && opponent.body_age <= 1;
        const Vec2 ball = body_known ? offset.rotated(-*opponent.body) : Vec2{offset.length(), 0};
        const bool hands = opponent.goalie && field::in_their_penalty_area(point);
        const double radius = hands ? server.catchable_area_l : physics::kickable_distance(now.opponent_type(), server);
        const double gap = std::min((ball - Vec2{lunge, 0}).length(), ball.length() - shuffle) - radius;
        const double kicked = 1 / (1 + std::exp(gap / (blur * (1 + opponent.age))));
        const double tackled = physics::tackle_chance({ball.x > 1 ? ball.x - lunge : ball.x, ball.y}, false, server);
        safe *= 1 - std::max(kicked, tackle_won * square(tackled));
    }
    return 1 - safe;
}

BodyCommand hold(const Situation& now, Vec2 target) {
    constexpr double negligible = 0.03;
    const Vec2 rolled = now.ball.position + now.ball.velocity;
    const double gap = distance(rolled, next_position(now));
    const bool stays =
        gap > nearest_kept(now) - collision_clearance / 2 && gap < furthest_kept(now) + edge_clearance / 3;
    if (stays && field::on_pitch(rolled) && exposure(now, rolled) < negligible) return face(now, target);

    // Among equally safe spots, prefer those away from opponents, and then those on the way.
    constexpr double per_metre_clear = 0.03, per_metre_on = 0.01, clear_enough = 4;
    const Tees spots = tees(now);
    return touch_to(now, best_of(spots, [&](const Tee& tee) {
                        double clear = clear_enough;
                        for (const TrackedPlayer& opponent : now.opponents)
                            clear = std::min(clear, distance(opponent.position, tee.spot));
                        return per_metre_clear * clear - per_metre_on * distance(tee.spot, target) - tee.exposure;
                    }));
}

}  // namespace soccer::skills
