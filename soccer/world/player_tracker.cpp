#include <soccer/world/player_tracker.hpp>

#include <algorithm>
#include <cmath>

namespace soccer {
namespace {

// The figures in this file were fitted to matches on rcssserver.

constexpr int oldest_track = 60;
/// Of a track that has just been made, which leaves it all to the first fix.
constexpr double unplaced_variance = square(10.0);

/// How a kind of player runs.
struct Gait {
    double stride_kept;  ///< The share of a stride that is left in the next cycle.
    Vec2 ball_share;     ///< Along each axis, how much of the ball's step joins the stride.
    double swerve;       ///< The standard deviation of a stride's change in a cycle.
};

constexpr Gait outfield_gait{0.89, {0.06, 0.035}, 0.12};
constexpr Gait goalie_gait{0.7, {0.01, 0.045}, 0.15};

}  // namespace

/// A seen player, placed on the pitch.
struct PlayerTracker::Fix {
    const SeenPlayer* seen;
    Vec2 along;  ///< The unit vector from the observer.
    Interval range;
    Vec2 position;
    double across_variance;
    bool used = false;

    /// Minus the logarithm of how likely it is to come from this track.
    double cost(const Track& track) const {
        const Vec2 offset = track.place() - position;
        const double radial = track.variance_along(along) + range.variance();
        const double lateral = track.variance_along(along.perpendicular()) + across_variance;
        const double misfit = square(offset.dot(along)) / radial + square(offset.cross(along)) / lateral;
        return (misfit + std::log(radial * lateral)) / 2;
    }
};

double PlayerTracker::Track::variance_along(Vec2 axis) const {
    const auto& covariance = belief.covariance;
    return square(axis.x) * covariance[0][0] + 2 * axis.x * axis.y * covariance[0][1] +
           square(axis.y) * covariance[1][1];
}

void PlayerTracker::Track::place_at(Vec2 point, double variance) {
    constexpr double stride_variance = square(0.4);
    belief = {{point.x, point.y, 0, 0}};
    belief.covariance[0][0] = belief.covariance[1][1] = variance;
    belief.covariance[2][2] = belief.covariance[3][3] = stride_variance;
}

TrackedTeam PlayerTracker::update(const See& see, const PlayerPosition& self, const BallPosition& ball,
                                  std::span<const Hear> heard, const Game& game) {
    if (const int steps = last_body_ ? steps_between(*last_body_, see.body) : 0; steps > 0) {
        const Vec2 ball_travel = ball.known && last_ball_ ? ball.position - *last_ball_ : Vec2{};
        last_ball_ = ball.known ? std::optional{ball.position} : std::nullopt;
        for (int step = 0; step < steps; ++step)
            predict((ball_travel / steps).capped(game.server->ball_speed_max), game);
    }
    last_body_ = see.body;
    tracks_.erase_if([](const Track& track) { return track.age > oldest_track; });
    for (Track& track : tracks_) track.matched = false;
    for (const Hear& hear : heard) {
        for (const Report::Player& player : players_in(hear, see.cycle())) hear_player(player, game);
    }
    if (see.sighting && self.known) see_players(see, self, game);

    TrackedTeam team;
    team.cycle = see.cycle();
    for (Track& track : tracks_) {
        track.position = track.place();
        if (track.age == 0) track.error = std::sqrt(track.variance());
        team.players.push_back(track);
    }
    return team;
}

void PlayerTracker::predict(Vec2 ball_step, const Game& game) {
    constexpr double usual_share_of_top_speed = 0.65;
    const double longest_stride = usual_share_of_top_speed * game.opponent_type().player_speed_max;
    for (Track& track : tracks_) {
        const Gait& gait = track.goalie ? goalie_gait : outfield_gait;
        auto& [x, y, stride_x, stride_y] = track.belief.mean;
        const Vec2 shift{ball_step.x * gait.ball_share.x, ball_step.y * gait.ball_share.y};
        const Vec2 stride =
            (Vec2{stride_x, stride_y} * gait.stride_kept + shift).capped(track.tackling ? 0 : longest_stride);
        stride_x = stride.x;
        stride_y = stride.y;
        x += stride.x;
        y += stride.y;
        const double kept = gait.stride_kept;
        track.belief.spread_through({{{1, 0, kept, 0}, {0, 1, 0, kept}, {0, 0, kept, 0}, {0, 0, 0, kept}}});
        track.belief.add_noise({1, 0, 1, 0}, square(gait.swerve));
        track.belief.add_noise({0, 1, 0, 1}, square(gait.swerve));
        track.velocity *= game.opponent_type().player_decay;
        ++track.age;
        ++track.body_age;
        track.kicked = false;
        track.frozen_for = std::max(track.frozen_for - 1, 0);
        track.tackling = track.frozen_for > 0;
    }
}

void PlayerTracker::see_players(const See& see, const PlayerPosition& self, const Game& game) {
    const double direction_variance = (Interval::around(0, seen_direction_error).variance() + square(self.face_error)) /
                                      square(Angle::degrees_per_radian);
    Fixes fixes;
    for (const SeenPlayer& seen : see.sighting->players) {
        if (seen.team != team_ && seen.team != Team::unknown) continue;
        const Vec2 along = Vec2::polar(1, self.face() + seen.direction);
        const Interval range = distance_bounds(seen.distance, game.server->quantize_step, see.body.focus.distance);
        Fix& fix = fixes.push_back({&seen, along, range, self.position + along * range.middle(),
                                    square(range.middle()) * direction_variance + square(self.error)});
        if (Track* track = seen.unum != 0 ? numbered(seen.unum) : nullptr) absorb(*track, fix, self, game);
    }
    match(fixes, self, game);
    explain_missing(see, self, game);
    for (Fix& fix : fixes) {
        if (fix.used || fix.seen->team == Team::unknown) continue;
        if (Track* track = new_track(fix.position)) absorb(*track, fix, self, game);
    }
}

/// The likeliest pairs of the remaining fixes and tracks go first.
void PlayerTracker::match(Fixes& fixes, const PlayerPosition& self, const Game& game) {
    struct Pair {
        double cost;
        Fix* fix;
        Track* track;
    };
    BoundedList<Pair, 2 * field::team_size * field::team_size> pairs;
    for (Fix& fix : fixes) {
        if (fix.used) continue;
        // A player of unknown team may well be the other team's, so it must fit far better.
        constexpr double most_for_unknown_team = 4.5, most_for_own_team = 12;
        const double most = fix.seen->team == Team::unknown ? most_for_unknown_team : most_for_own_team;
        for (Track& track : tracks_) {
            if (track.matched || (fix.seen->unum != 0 && track.unum != 0)) continue;
            if (const double cost = fix.cost(track); cost < most) pairs.push_back({cost, &fix, &track});
        }
    }
    std::sort(pairs.begin(), pairs.end(), [](const Pair& a, const Pair& b) { return a.cost < b.cost; });
    for (const Pair& pair : pairs) {
        if (!pair.fix->used && !pair.track->matched) absorb(*pair.track, *pair.fix, self, game);
    }
}

void PlayerTracker::explain_missing(const See& see, const PlayerPosition& self, const Game& game) {
    const double half_cone = cone_degrees(see.body.view_width, game.server->visible_angle) / 2;
    for (Track& track : tracks_) {
        const Vec2 offset = track.place() - self.position;
        if (track.matched || !must_be_seen(offset, 0, self.face(), see.body.view_width, *game.server)) continue;
        // It has left by the nearer edge of the cone.
        const double side = (offset.direction() - self.face()).degrees() < 0 ? -1 : 1;
        const Vec2 outward = Vec2::polar(side, self.face() + degrees(side * half_cone)).perpendicular();
        const double edge = outward.dot(self.position);
        constexpr double blur = square(0.3);
        Bound<4> beyond{{outward.x, outward.y, 0, 0}, {edge, edge + 2 * field::half_length}, blur};
        track.lost = track.belief.apply(beyond) == 0;
    }
    tracks_.erase_if([](const Track& track) { return track.lost; });
}

void PlayerTracker::absorb(Track& track, Fix& fix, const PlayerPosition& self, const Game& game) {
    const SeenPlayer& seen = *fix.seen;
    const Vec2 along = fix.along;
    const Vec2 across = along.perpendicular();
    Gaussian<4>& belief = track.belief;
    Bound<4> range{{along.x, along.y, 0, 0}, fix.range + along.dot(self.position), square(self.error)};
    if (belief.apply(range) == 0) {
        track.place_at(fix.position, unplaced_variance);
        belief.apply(range);
    }
    belief.measure({across.x, across.y, 0, 0}, across.dot(self.position), fix.across_variance);

    const PlayerType& type = team_ == Team::ours ? game.roster->type_of(seen.unum) : game.opponent_type();
    if (const auto change = change_bounds(seen)) {
        const double distance = along.dot(track.place() - self.position);
        const Vec2 relative = Vec2{change->away.middle(), change->clockwise.middle()}.rotated(along) * distance;
        track.velocity = (self.velocity + relative).capped(type.player_speed_max * type.player_decay);
        const Vec2 step = track.velocity / type.player_decay;
        constexpr double step_to_step_variance = square(0.1);
        const auto measure_stride = [&](Vec2 axis, Interval share) {
            const double blur = share.variance() * square(distance / type.player_decay);
            belief.measure({0, 0, axis.x, axis.y}, axis.dot(step), step_to_step_variance + blur);
        };
        measure_stride(along, change->away);
        measure_stride(across, change->clockwise);
    }
    if (seen.body) {
        track.body = self.face() + *seen.body;
        track.body_age = 0;
        // Players mostly run where their bodies point.
        const Vec2 ahead = Vec2::polar(1, *track.body);
        constexpr double sideways_variance = square(0.09), usual_stride = 0.9, forward_variance = square(0.5);
        belief.measure({0, 0, -ahead.y, ahead.x}, 0, sideways_variance);
        if (!seen.goalie) belief.measure({0, 0, ahead.x, ahead.y}, usual_stride, forward_variance);
    }
    if (seen.unum != 0) {
        track.unum = seen.unum;
        track.goalie = seen.goalie;
    }
    if (seen.team != Team::unknown) {
        // A tackle that is first seen now may have begun at any time since the last look.
        const int left = std::max(game.server->tackle_cycles - track.age, 1);
        track.frozen_for = !seen.tackling ? 0 : track.frozen_for > 0 ? track.frozen_for : left;
        track.tackling = seen.tackling;
    }
    track.kicked = seen.kicked;
    track.age = 0;
    track.matched = fix.used = true;
}

void PlayerTracker::hear_player(const Report::Player& player, const Game& game) {
    // A teammate tells its own place more exactly than an opponent's.
    const double heard_variance = square(team_ == Team::ours ? 0.2 : 0.5);
    if (player.team != team_) return;
    if (team_ == Team::ours && player.unum == game.status.unum) return;

    const auto fits = [&](const Track& track) {
        constexpr double deviations = 3;
        return distance_squared(track.place(), player.position) <
               square(deviations) * (track.variance() + heard_variance);
    };
    Track* track = numbered(player.unum);
    for (Track& other : tracks_) {
        if (!track && other.unum == 0 && fits(other)) track = &other;
    }
    if (!track) track = new_track(player.position);
    if (!track) return;
    if (!fits(*track)) track->place_at(player.position, unplaced_variance);
    track->belief.measure({1, 0, 0, 0}, player.position.x, heard_variance);
    track->belief.measure({0, 1, 0, 0}, player.position.y, heard_variance);
    track->unum = player.unum;
    track->age = 0;
}

PlayerTracker::Track* PlayerTracker::numbered(int unum) {
    Track* found = std::find_if(tracks_.begin(), tracks_.end(), [&](const Track& track) { return track.unum == unum; });
    return found == tracks_.end() ? nullptr : found;
}

/// When the team is complete, the new track replaces the stalest. Null if all were seen in this cycle.
PlayerTracker::Track* PlayerTracker::new_track(Vec2 position) {
    Track fresh;
    fresh.place_at(position, unplaced_variance);
    fresh.age = fresh.body_age = oldest_track;
    const std::size_t most = team_ == Team::ours ? field::team_size - 1 : field::team_size;
    if (tracks_.size() < most) return &tracks_.push_back(fresh);
    Track* stalest =
        std::max_element(tracks_.begin(), tracks_.end(), [](const Track& a, const Track& b) { return a.age < b.age; });
    return stalest->age == 0 ? nullptr : &(*stalest = fresh);
}

}  // namespace soccer
