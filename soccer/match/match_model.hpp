#pragma once

#include <devs/model_file.hpp>
#include <soccer/agent/agent.hpp>
#include <soccer/pitch/referee/referee.hpp>

namespace soccer::match {

/// The name under which the model of a match is built into the library.
inline const std::string match_file = "soccer/match.json";

/// Adds that file, and what it needs besides the pitch and the agents.
void register_match(devs::Registry& registry);

/// Who plays, and for how long.
struct Fixture {
    pitch::BySide<std::string> agents{default_agent, default_agent};  ///< Their model files.
    pitch::BySide<std::string> names{"Yellow", "Blue"};
    int cycles = pitch::Timetable{}.length;

    friend bool operator==(const Fixture&, const Fixture&) = default;
};

/// The overrides that turn `match_file` into this fixture, and then the user's own, which are relative to that file.
/// Throws devs::ModelError for a bad name, length or agent.
std::vector<std::string> match_overrides(const Fixture& fixture, const std::vector<std::string>& own,
                                         const devs::Registry& registry);

/// The built-in `match_file`, whatever lies in the working folder. Its outputs are Scene and Beliefs.
devs::LoadedModel load_match(const devs::Registry& registry, const std::vector<std::string>& overrides);

}  // namespace soccer::match
