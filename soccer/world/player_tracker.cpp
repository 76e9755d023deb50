#include <soccer/world/player_tracker.hpp>
#include <soccer/world/sensor_bounds.hpp>
#include <soccer/world/speech.hpp>

#include <algorithm>
#include <cmath>

namespace soccer {
namespace {

constexpr int oldest_track = 30;
/// The error of a track that has just been made, which leaves it all to the first fix.
constexpr double unplaced_error = 1000;
/// How far a player strays from its predicted course in a cycle, as a standard deviation in metres.
constexpr double stray_per_cycle = 0.25;

}  // namespace

/// A seen player, placed on the pitch.
struct PlayerTracker::Fix {
    const SeenPlayer* seen;
    Vec2 along;  ///< The unit vector from the observer.
    Interval range;
    Vec2 position;
    bool used = false;

    /// From the nearest place at which the seen player can be.
    double gap_squared(Vec2 point) const {
        const Vec2 offset = point - position;
        return square(std::max(std::abs(offset.dot(along)) - range.width() / 2, 0.0)) + square(offset.cross(along));
    }
};

TrackedTeam PlayerTracker::update(const See& see, const PlayerPosition& self, std::span<const Hear> heard,
                                  const Game& game) {
    for (int step = last_body_ ? steps_between(*last_body_, see.body) : 0; step > 0; --step) predict(game);
    last_body_ = see.body;
    tracks_.erase_if([](const Track& track) { return track.age > oldest_track; });
    for (Track& track : tracks_) track.matched = false;
    if (see.sighting && self.known) see_players(see, self, game);
    for (const Hear& hear : heard) hear_player(hear, see.cycle(), game);

    TrackedTeam team;
    team.cycle = see.cycle();
    for (const Track& track : tracks_) team.players.push_back(track);
    return team;
}

void PlayerTracker::predict(const Game& game) {
    constexpr double stride_kept = 0.85;
    for (Track& track : tracks_) {
        track.position += track.stride;
        track.stride *= stride_kept;
        track.velocity *= game.opponent_type().player_decay;
        ++track.age;
        ++track.body_age;
        track.kicked = false;
        track.tackling = --track.frozen_for > 0;
    }
}

void PlayerTracker::see_players(const See& see, const PlayerPosition& self, const Game& game) {
    BoundedList<Fix, 2 * field::team_size> fixes;
    for (const SeenPlayer& seen : see.sighting->players) {
        if (seen.team != team_ && seen.team != Team::unknown) continue;
        const Vec2 along = Vec2::polar(1, self.face() + seen.direction);
        const Interval range = distance_bounds(seen.distance, game.server->quantize_step, see.body.focus.distance);
        Fix& fix = fixes.push_back({&seen, along, range, self.position + along * range.middle()});
        if (Track* track = seen.unum != 0 ? numbered(seen.unum) : nullptr) {
            absorb(*track, fix, self, game);
            fix.used = true;
        }
    }

    // The likeliest pairs of the remaining fixes and tracks go first.
    struct Pair {
        double cost;
        Fix* fix;
        Track* track;
    };
    BoundedList<Pair, 2 * field::team_size * field::team_size> pairs;
    for (Fix& fix : fixes) {
        if (fix.used) continue;
        for (Track& track : tracks_) {
            if (track.matched || (fix.seen->unum != 0 && track.unum != 0)) continue;
            // A player of unknown team may well be the other team's, so it revives no old track.
            constexpr int longest_guess = 3;
            const int cycles = fix.seen->team == Team::unknown ? std::min(track.age, longest_guess) : track.age;
            const double reach = 1 + 2 * track.error + cycles * game.opponent_type().player_speed_max;
            const double gap = fix.gap_squared(track.position);
            const double variance = square(track.error) + square(stray_per_cycle * (track.age + 1));
            if (gap < square(reach)) pairs.push_back({gap / variance / 2 + std::log(variance), &fix, &track});
        }
    }
    std::sort(pairs.begin(), pairs.end(), [](const Pair& a, const Pair& b) { return a.cost < b.cost; });
    for (const Pair& pair : pairs) {
        if (pair.fix->used || pair.track->matched) continue;
        absorb(*pair.track, *pair.fix, self, game);
        pair.fix->used = true;
    }

    tracks_.erase_if([&](const Track& track) {
        constexpr double least_slack = 1.5;
        return !track.matched && must_be_seen(track.position - self.position, least_slack + track.error, self.face(),
                                              see.body.view_width, *game.server);
    });
    for (const Fix& fix : fixes) {
        if (fix.used || fix.seen->team == Team::unknown) continue;
        if (Track* track = new_track(fix.position)) absorb(*track, fix, self, game);
    }
}

void PlayerTracker::absorb(Track& track, const Fix& fix, const PlayerPosition& self, const Game& game) {
    const SeenPlayer& seen = *fix.seen;
    // The direction is sharp and is taken as it is. The distance is coarse, so the track's own is weighed in.
    const double expected = (track.position - self.position).dot(fix.along);
    const double prior_variance = square(track.error) + square(stray_per_cycle * track.age);
    const double gain = prior_variance / (prior_variance + fix.range.variance());
    const double range =
        std::min(std::max(std::lerp(expected, fix.range.middle(), gain), fix.range.low), fix.range.high);
    const Vec2 position = self.position + fix.along * range;

    const PlayerType& type = team_ == Team::ours ? game.roster->type_of(seen.unum) : game.opponent_type();
    if (const auto change = change_bounds(seen)) {
        const Vec2 relative = Vec2{change->away.middle(), change->clockwise.middle()}.rotated(fix.along) * range;
        track.velocity = (self.velocity + relative).capped(type.player_speed_max * type.player_decay);
        constexpr double stride_kept_up = 0.7;
        track.stride = track.velocity / type.player_decay * stride_kept_up;
    } else if (track.age > 0 && track.error < unplaced_error) {
        constexpr double learning_rate = 0.15;
        track.stride =
            (track.stride + (position - track.position) * (learning_rate / track.age)).capped(type.player_speed_max);
    }
    if (seen.body) {
        track.body = self.face() + *seen.body;
        track.body_age = 0;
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
    track.position = position;
    track.error = std::sqrt(gain * fix.range.variance() + square(self.error));
    track.age = 0;
    track.matched = true;
}

void PlayerTracker::hear_player(const Hear& hear, int cycle, const Game& game) {
    constexpr double heard_error = 0.5;
    const auto report = report_in(hear, cycle);
    if (!report || report->player.team != team_) return;
    const Report::Player& player = report->player;
    if (team_ == Team::ours && player.unum == game.status.unum) return;

    Track* track = numbered(player.unum);
    for (Track& other : tracks_) {
        const double reach = 2 * (heard_error + other.error) + stray_per_cycle * other.age;
        if (!track && other.unum == 0 && distance(other.position, player.position) < reach) track = &other;
    }
    if (!track) track = new_track(player.position);
    if (!track) return;
    track->unum = player.unum;
    if (track->age == 0 && track->error < heard_error) return;
    track->position = player.position;
    track->error = heard_error;
    track->age = 0;
}

PlayerTracker::Track* PlayerTracker::numbered(int unum) {
    Track* found = std::find_if(tracks_.begin(), tracks_.end(), [&](const Track& track) { return track.unum == unum; });
    return found == tracks_.end() ? nullptr : found;
}

/// When the team is complete, the new track replaces the stalest. Null if all were seen in this cycle.
PlayerTracker::Track* PlayerTracker::new_track(Vec2 position) {
    Track fresh;
    fresh.position = position;
    fresh.error = unplaced_error;
    fresh.age = fresh.body_age = oldest_track;
    const std::size_t most = team_ == Team::ours ? field::team_size - 1 : field::team_size;
    if (tracks_.size() < most) return &tracks_.push_back(fresh);
    const auto staleness = [](const Track& track) { return track.age * (track.unum == 0 ? 2 : 1); };
    Track* stalest = std::max_element(tracks_.begin(), tracks_.end(),
                                      [&](const Track& a, const Track& b) { return staleness(a) < staleness(b); });
    return stalest->age == 0 ? nullptr : &(*stalest = fresh);
}

}  // namespace soccer
