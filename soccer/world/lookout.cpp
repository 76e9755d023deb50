#include <soccer/world/forecast.hpp>
#include <soccer/world/lookout.hpp>

#include <algorithm>
#include <cmath>

namespace soccer {
namespace {

/// Within this distance of the ball, a sighting in every cycle matters more than a wide one.
constexpr double narrow_view_range = 22;

ViewWidth width_for(const Situation& situation) {
    if (!situation.ball.known) return ViewWidth::narrow;
    if (situation.status.mode.stops_clock()) return ViewWidth::normal;
    const bool near = distance(situation.ball.position, situation.self.position) < narrow_view_range;
    return near ? ViewWidth::narrow : ViewWidth::normal;
}

bool anyone_near(const TrackedTeam& team, Vec2 ball) {
    constexpr double about_to_kick = 2.5;
    return std::any_of(team.begin(), team.end(), [&](const TrackedPlayer& player) {
        return distance_squared(player.position, ball) < square(about_to_kick);
    });
}

bool must_watch_ball(const Situation& situation, const Forecast& next) {
    constexpr double doubtful_velocity = 0.1;
    constexpr int longest_look_away = 2;
    const BallPosition& ball = situation.ball;
    const double range = distance(next.ball.position, next.self.position);
    if (!ball.known) return false;
    // A ball at the feet is felt, and that is when the player most needs to know who is where.
    if (range < situation.kickable_distance()) return false;
    constexpr double arriving = 7;  // metres
    if (ball.age >= (range < arriving ? 1 : longest_look_away)) return true;
    return range < narrow_view_range &&
           (ball.velocity_error > doubtful_velocity || anyone_near(situation.opponents, ball.position) ||
            anyone_near(situation.teammates, ball.position));
}

/// Players matter the more, the nearer they are and the longer they have been out of sight.
double interest_in(const TrackedPlayer& player, const Situation& situation) {
    constexpr double at_one_metre = 100, nearest = 4, goalie_range = 32, when_behind = 0.7;
    constexpr int oldest = 10;
    const Vec2 offset = player.position - situation.self.position;
    const bool in_their_goal = player.position.x > field::half_length - field::goal_area_length;
    const bool guards_goal =
        (in_their_goal || (player.goalie && player.position.x > 0)) && offset.length() < goalie_range;
    const double range = guards_goal ? 1.5 * nearest : std::max(offset.length(), nearest);
    return at_one_metre / range * (std::min(player.age, oldest) + 0.5) * (offset.x < -nearest ? when_behind : 1);
}

}  // namespace

void Lookout::note_sighting(const Situation& situation) {
    const double half_cone = cone_degrees(situation.body.view_width, situation.server->visible_angle) / 2;
    const Angle face = situation.self.face();
    for (int sector = 0; sector < sector_count; ++sector) {
        if ((degrees(sector * sector_degrees) - face).abs() <= half_cone) seen_in_cycle_[sector] = situation.cycle();
    }
}

std::array<double, Lookout::sector_count> Lookout::curiosity(const Situation& situation) const {
    constexpr int fully_stale = 20;
    constexpr double probe_distance = 10;
    constexpr double on_pitch_weight = 0.5, off_pitch_weight = 0.1;
    static const auto probes = [] {
        std::array<Vec2, sector_count> ends;
        for (int sector = 0; sector < sector_count; ++sector)
            ends[sector] = Vec2::polar(probe_distance, degrees(sector * sector_degrees));
        return ends;
    }();
    std::array<double, sector_count> values{};
    for (int sector = 0; sector < sector_count; ++sector) {
        const Vec2 probe = situation.self.position + probes[sector];
        const bool on_pitch = std::abs(probe.x) < field::half_length + field::margin &&
                              std::abs(probe.y) < field::half_width + field::margin;
        values[sector] = std::min(situation.cycle() - seen_in_cycle_[sector], fully_stale) *
                         (on_pitch ? on_pitch_weight : off_pitch_weight);
    }
    const auto add_players = [&](const TrackedTeam& team, double weight) {
        for (const TrackedPlayer& player : team) {
            const Angle direction = (player.position - situation.self.position).direction();
            const auto sector = std::lrint(direction.degrees() / sector_degrees) + sector_count;
            // Shared with the neighbouring sectors, so that the player ends up well inside the view.
            const double value = weight * interest_in(player, situation) / 3;
            for (const long near : {sector - 1, sector, sector + 1}) values[near % sector_count] += value;
        }
    };
    constexpr double teammate_weight = 0.6;
    add_players(situation.opponents, 1);
    add_players(situation.teammates, teammate_weight);
    return values;
}

void Lookout::complete(Commands& commands, const Situation& situation) {
    const ServerParams& server = *situation.server;
    if (situation.sighted) note_sighting(situation);
    const ViewWidth width = commands.change_view.value_or(width_for(situation));
    if (width != situation.body.view_width) commands.change_view = width;
    if (commands.turn_neck) return;

    const Forecast next = forecast(situation, commands.body);
    const double half_cone = std::min(cone_degrees(width, server.visible_angle) / 2, 180.0);
    double lowest = std::max(server.minneckang, -180.0);
    double highest = std::min(server.maxneckang, 180.0);
    if (must_watch_ball(situation, next)) {
        // The turn's noise and an unforeseen kick both move the ball across the view.
        constexpr double least_margin = 8;
        constexpr double unforeseen_travel = 1.5;
        const Vec2 offset = next.ball.position - next.self.position;
        const double margin = least_margin + radians(std::atan2(unforeseen_travel, offset.length())).degrees();
        const double leeway = std::max(half_cone - margin, 0.0);
        const double ball = (offset.direction() - next.body).degrees();
        // A ball that no neck angle reaches leaves the player free to look elsewhere.
        if (ball - half_cone < highest && ball + half_cone > lowest) {
            const double low = std::min(std::max(ball - leeway, lowest), highest);
            highest = std::max(std::min(ball + leeway, highest), lowest);
            lowest = low;
        }
    }

    const auto values = curiosity(situation);
    const int reach = static_cast<int>(std::max(half_cone, 0.0) / sector_degrees);
    double best_neck = lowest;
    double best_value = -1;
    for (double neck = lowest; neck < highest + sector_degrees; neck += sector_degrees) {
        const double tried = std::min(neck, highest);
        const int centre = static_cast<int>(std::lrint((next.body + degrees(tried)).degrees() / sector_degrees));
        double value = 0;
        for (int sector = centre - reach; sector <= centre + reach; ++sector) {
            value += values[static_cast<unsigned>(sector + 2 * sector_count) % sector_count];
        }
        if (value > best_value) {
            best_value = value;
            best_neck = tried;
        }
    }
    // Whole degrees keep the neck exactly known, although `sense_body` truncates it.
    commands.turn_neck = TurnNeck{std::rint(best_neck - situation.self.neck.degrees())};
}

}  // namespace soccer
