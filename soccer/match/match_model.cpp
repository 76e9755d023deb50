#include <soccer/match/match_model.hpp>

#include <devs/error.hpp>
#include <devs/json.hpp>
#include <devs/json_text.hpp>
#include <soccer/match/beliefs.hpp>

#include <fmt/format.h>

#include <filesystem>

namespace soccer::match {

std::string_view match_json();

namespace {

/// What a reader of a trace wants to know of the beliefs, whose parts it has already seen.
devs::Json strategy_names(const AllBeliefs& beliefs) {
    devs::Json names = devs::Json::array();
    for (const Beliefs& its : beliefs.players) names.push_back(its.strategy.name());
    return names;
}

/// An agent's file as the built-in match file must name it: a relative path from there leads to built-in files only.
std::string seen_from_match_file(const std::filesystem::path& agent) {
    if (std::filesystem::exists(agent)) return std::filesystem::absolute(agent).string();
    return agent.lexically_relative(std::filesystem::path{match_file}.parent_path()).string();
}

}  // namespace

void register_match(devs::Registry& registry) {
    registry.message<AllBeliefs>("Beliefs").to_json(strategy_names);
    registry.add<BeliefCollector>("belief_collector", "Gathers what the agents of a match believe and intend");
    registry.embed(match_file, std::string{match_json()});
}

std::vector<std::string> match_overrides(const Fixture& fixture, const std::vector<std::string>& own,
                                         const devs::Registry& registry) {
    if (fixture.names.left == fixture.names.right)
        throw devs::ModelError{fmt::format("both teams are named \"{}\"", fixture.names.left)};
    if (fixture.cycles < 1 || fixture.cycles > pitch::Timetable::longest)
        throw devs::ModelError{
            fmt::format("a match has 1 to {} cycles, not {}", pitch::Timetable::longest, fixture.cycles)};
    std::vector<std::string> overrides{fmt::format("pitch.referee.cycles={}", fixture.cycles)};
    for (const Side side : {Side::left, Side::right}) {
        const auto set = [&](std::string_view what, const std::string& text) {
            overrides.push_back(fmt::format("{}_{}=", side == Side::left ? "left" : "right", what));
            devs::append_json_string(overrides.back(), text);
        };
        // By itself first, so that each mistake in the file is reported once and not for every player.
        check_agent(devs::load_model(fixture.agents[side], registry));
        set("agent", seen_from_match_file(fixture.agents[side]));
        check_team_name(fixture.names[side]);
        set("name", fixture.names[side]);
    }
    overrides.insert(overrides.end(), own.begin(), own.end());
    return overrides;
}

devs::LoadedModel load_match(const devs::Registry& registry, const std::vector<std::string>& overrides) {
    return devs::load_model_text(std::string{match_json()}, registry, overrides, match_file);
}

}  // namespace soccer::match
