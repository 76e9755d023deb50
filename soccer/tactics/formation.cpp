#include <soccer/geometry/field.hpp>
#include <soccer/tactics/formation.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <stdexcept>

namespace soccer::tactics {

std::string_view default_formation_text();

namespace {

/// A value in a formation file, which knows the way to itself for error messages.
struct FormationEntry {
    const nlohmann::json& value;
    std::string path;

    void require(bool holds, std::string_view cause) const {
        if (!holds) throw std::invalid_argument{fmt::format("{}: {}", path, cause)};
    }
    void allow_only(std::initializer_list<std::string_view> keys) const {
        require(value.is_object(), "expected an object");
        for (const auto& item : value.items()) {
            const bool known = std::find(keys.begin(), keys.end(), item.key()) != keys.end();
            require(known, fmt::format("unknown key \"{}\"", item.key()));
        }
    }
    FormationEntry operator[](const char* key) const {
        require(value.contains(key), fmt::format("\"{}\" is missing", key));
        return {value[key], fmt::format("{}/{}", path, key)};
    }
    std::vector<FormationEntry> list() const {
        require(value.is_array(), "expected a list");
        std::vector<FormationEntry> items;
        for (const auto& item : value) items.push_back({item, fmt::format("{}/{}", path, items.size())});
        return items;
    }
    std::string text() const {
        require(value.is_string(), "expected a string");
        return value.get<std::string>();
    }
    std::vector<double> numbers(std::size_t count, double limit) const {
        std::vector<double> numbers;
        for (const FormationEntry& item : list()) {
            item.require(item.value.is_number() && std::abs(item.value.get<double>()) <= limit,
                         fmt::format("expected a number from -{0} to {0}", limit));
            numbers.push_back(item.value.get<double>());
        }
        require(numbers.size() == count, fmt::format("expected {} numbers, found {}", count, numbers.size()));
        return numbers;
    }
};

std::vector<Formation::Station> read_stations(const FormationEntry& entry, std::size_t count) {
    entry.allow_only({"x", "y", "pull"});
    const auto x = entry["x"].numbers(count, field::half_length);
    const auto y = entry["y"].numbers(count, field::half_width);
    const auto pull = entry["pull"].numbers(count, 1);
    std::vector<Formation::Station> stations;
    for (std::size_t i = 0; i < count; ++i) stations.push_back({x[i], y[i], pull[i]});
    return stations;
}

Role read_role(const FormationEntry& entry) {
    const std::string word = entry.text();
    if (word == "back") return Role::back;
    if (word == "midfielder") return Role::midfielder;
    entry.require(word == "forward", fmt::format("expected back, midfielder or forward, found \"{}\"", word));
    return Role::forward;
}

Formation::Place read_place(const FormationEntry& entry, std::size_t count) {
    entry.allow_only({"name", "role", "pair", "kick_off", "attack", "defence"});
    const auto kick_off = entry["kick_off"].numbers(2, field::half_length);
    entry["kick_off"].require(kick_off[0] < 0 && std::abs(kick_off[1]) <= field::half_width, "must be in our half");
    return {entry["name"].text(),
            read_role(entry["role"]),
            {kick_off[0], kick_off[1]},
            read_stations(entry["attack"], count),
            read_stations(entry["defence"], count)};
}

Formation::Place on_other_wing(Formation::Place place) {
    place.kick_off.y *= -1;
    for (auto& station : place.attack) station.y *= -1;
    for (auto& station : place.defence) station.y *= -1;
    return place;
}

}  // namespace

Formation::Formation() : Formation{default_formation_text(), "4-3-3.json"} {}

Formation::Formation(std::string_view json, std::string_view source) {
    nlohmann::json document;
    try {
        document = nlohmann::json::parse(json, nullptr, true, /*ignore_comments=*/true);
    } catch (const nlohmann::json::exception& error) {
        throw std::invalid_argument{fmt::format("{}: {}", source, error.what())};
    }
    const FormationEntry top{document, fmt::format("{}#", source)};
    top.allow_only({"ball_x", "places"});
    const FormationEntry knots = top["ball_x"];
    ball_x_ = knots.numbers(knots.value.size(), field::half_length);
    const bool rising = std::adjacent_find(ball_x_.begin(), ball_x_.end(), std::greater_equal{}) == ball_x_.end();
    knots.require(ball_x_.size() >= 2 && rising, "expected two or more rising numbers");

    for (const FormationEntry& entry : top["places"].list()) {
        places_.push_back(read_place(entry, ball_x_.size()));
        if (!entry.value.contains("pair")) continue;
        entry["pair"].require(entry["pair"].value.is_boolean(), "expected true or false");
        if (entry["pair"].value.get<bool>()) places_.push_back(on_other_wing(places_.back()));
    }
    top["places"].require(places_.size() == field::team_size - 1,
                          fmt::format("expected 10 outfield players, found {}", places_.size()));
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
