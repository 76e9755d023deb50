#include <devs/error.hpp>
#include <soccer/agent/agent.hpp>
#include <soccer/geometry/areas.hpp>
#include <soccer/tactics/line_up.hpp>
#include <tests/support/scratch.hpp>

#include <doctest/doctest.h>

namespace soccer {
namespace {

std::string formation_with(std::string_view from, std::string_view to) {
    std::string text{tactics::default_formation_text()};
    return text.replace(text.find(from), from.size(), to);
}

devs::ModelFile load_agent(const std::string& file, const std::vector<std::string>& overrides = {}) {
    devs::Registry registry;
    add_agent_types(registry);
    return devs::load_model(file, registry, overrides).file;
}

}  // namespace

TEST_CASE("a formation is interpolated between its columns, and pairs are mirrored") {
    const tactics::Formation formation;
    const auto& left = formation.places()[0];
    const auto& right = formation.places()[1];
    const auto home = [&](const auto& place, Vec2 ball) { return formation.home(place, tactics::Phase::attack, ball); };
    CHECK(home(left, {9, 0}).x == doctest::Approx((home(left, {0, 0}).x + home(left, {18, 0}).x) / 2));
    CHECK(home(left, {9, 10}).y == doctest::Approx(-home(right, {9, -10}).y));
    CHECK(home(left, {9, 10}).y > home(left, {9, 0}).y);
    for (const auto& place : formation.places()) {
        for (const Vec2 corner : {Vec2{-60, 34}, Vec2{60, -34}}) CHECK(field::on_pitch(home(place, corner)));
    }
}

TEST_CASE("the fastest player gets the first place, and the goalie none") {
    Roster roster;
    roster.types.emplace_back().id = 1;
    roster.types.back().kickable_margin += 0.1;
    roster.type_ids[7] = 1;
    Situation now;
    now.roster = PlayerSetting{roster};
    now.body.time = 1;
    now.status.unum = 3;
    now.status.goalie = true;
    const tactics::Formation formation;
    tactics::LineUp line_up{formation};
    line_up.update(now);
    CHECK(line_up.kick_off_place(7) == formation.places()[0].kick_off);
    CHECK(line_up.role(3) == tactics::Role::keeper);
    CHECK(line_up.role(1) != tactics::Role::keeper);
}

TEST_CASE("a formation file is found beside the agent, through --set, or built in") {
    const Scratch scratch;
    const std::string agent = scratch.write("agent.json", R"({"components": {"Planner":
        {"type": "team_planner", "params": {"formation": "formations/4-3-3.json"}}}})");
    const std::string built_in = load_agent(agent).fingerprint();
    const std::string other = scratch.write("other.json", formation_with("striker", "centre forward"));
    const std::string changed = load_agent(agent, {"Planner.formation=" + other}).fingerprint();
    CHECK(changed != built_in);
    scratch.write("formations/4-3-3.json", "\xEF\xBB\xBF" + scratch.read("other.json"));
    CHECK(load_agent(agent).fingerprint() == changed);
}

TEST_CASE("a mistake in a formation is given with its file and cause") {
    const Scratch scratch;
    const auto refused = [&](const std::string& text, const char* cause) {
        const std::vector<std::string> overrides{"Planner.formation=" + scratch.write("mine.json", text)};
        CHECK_THROWS_WITH_AS(load_agent(default_agent, overrides), doctest::Contains(cause), devs::ModelError);
        CHECK_THROWS_WITH(load_agent(default_agent, overrides), doctest::Contains("mine.json:"));
    };
    refused(formation_with("\"pair\": true,", ""), "expected 10 outfield players, found 9");
    refused(formation_with("\"pair\":", "\"pairs\":"), "unknown parameter");
    refused(formation_with("\"forward\"", "\"froward\""), "forward");
    refused(formation_with("-36,", "-53,"), "rising numbers");
    refused(formation_with("\"pull\": [", "\"pull\": [0,"), "expected 7 numbers, found 8");
    refused(formation_with("\"kick_off\": [-", "\"kick_off\": ["), "must be in our half");
    refused("[]", "must be an object");
    CHECK_THROWS_WITH(load_agent(default_agent, {"Planner.formation=absent.json"}), doctest::Contains("cannot read"));
}

}  // namespace soccer
