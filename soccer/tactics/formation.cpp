#include <soccer/geometry/field.hpp>
#include <soccer/tactics/formation.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

namespace soccer::tactics {
namespace {

/// Always `count` numbers, so that reading goes on after a mistake.
std::vector<double> read_row(const devs::Params& table, std::string_view key, std::size_t count, double limit) {
    auto row = table.get<std::vector<double>>(key);
    if (row.size() != count) {
        table.report(key, fmt::format("expected {} numbers, found {}", count, row.size()));
    } else if (std::any_of(row.begin(), row.end(), [&](double value) { return std::abs(value) > limit; })) {
        table.report(key, fmt::format("expected numbers from -{0} to {0}", limit));
    }
    row.resize(count);
    return row;
}

std::vector<Formation::Station> read_stations(const devs::Params& table, std::size_t count) {
    const auto x = read_row(table, "x", count, field::half_length);
    const auto y = read_row(table, "y", count, field::half_width);
    const auto pull = read_row(table, "pull", count, 1);
    std::vector<Formation::Station> stations;
    for (std::size_t i = 0; i < count; ++i) stations.push_back({x[i], y[i], pull[i]});
    return stations;
}

Formation::Place read_place(const devs::Params& entry, std::size_t count) {
    constexpr std::array roles{Role::back, Role::midfielder, Role::forward};
    const auto kick_off = read_row(entry, "kick_off", 2, field::half_length);
    if (kick_off[0] > 0 || std::abs(kick_off[1]) > field::half_width) entry.report("kick_off", "must be in our half");
    return {entry.get<std::string>("name"),
            roles.at(entry.choose("role", {"back", "midfielder", "forward"})),
            {kick_off[0], kick_off[1]},
            read_stations(entry.child("attack"), count),
            read_stations(entry.child("defence"), count)};
}

Formation::Place on_other_wing(Formation::Place place) {
    place.kick_off.y *= -1;
    for (auto& station : place.attack) station.y *= -1;
    for (auto& station : place.defence) station.y *= -1;
    return place;
}

}  // namespace

Formation::Formation() : Formation{devs::Params::parse(std::string{default_formation_text()})} {}

Formation::Formation(const devs::Params& description) : ball_x_{description.get<std::vector<double>>("ball_x")} {
    constexpr std::size_t outfield = field::team_size - 1;
    const bool rising = std::adjacent_find(ball_x_.begin(), ball_x_.end(), std::greater_equal{}) == ball_x_.end();
    if (ball_x_.size() < 2 || ball_x_.size() > most_columns || !rising) {
        description.report("ball_x", fmt::format("expected 2 to {} rising numbers", most_columns));
        ball_x_.resize(std::min(ball_x_.size(), most_columns));
    }
    for (const devs::Params& entry : description.children("places")) {
        places_.push_back(read_place(entry, ball_x_.size()));
        if (entry.get<bool>("pair", false)) places_.push_back(on_other_wing(places_.back()));
    }
    if (places_.size() != outfield) {
        description.report("places", fmt::format("expected {} outfield players, found {}", outfield, places_.size()));
    }
}

Vec2 Formation::home(const Place& place, Phase phase, Vec2 ball) const {
    const auto next =
        static_cast<std::size_t>(std::upper_bound(ball_x_.begin() + 1, ball_x_.end() - 1, ball.x) - ball_x_.begin());
    const double share = std::clamp((ball.x - ball_x_[next - 1]) / (ball_x_[next] - ball_x_[next - 1]), 0.0, 1.0);
    const auto& stations = phase == Phase::attack ? place.attack : place.defence;
    const auto at = [&](const Station& station) { return Vec2{station.x, station.y + station.pull * ball.y}; };
    return at(stations[next - 1]) * (1 - share) + at(stations[next]) * share;
}

}  // namespace soccer::tactics
