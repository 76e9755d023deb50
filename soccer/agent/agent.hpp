#pragma once

#include <devs/model_file.hpp>
#include <devs/registry.hpp>

#include <string>

namespace soccer {

/// The names under which the two agent files are built into the library. A file at that path takes their place.
inline const std::string default_agent = "soccer/agent.json";
inline const std::string simple_agent = "soccer/agents/simple.json";

/// Adds the agent's components, the messages between them and the two agent files.
void add_agent_types(devs::Registry& registry);

/// Throws devs::ModelError, naming the file, unless the model has the inputs and outputs of soccer/agent.json.
void check_agent(const devs::LoadedModel& agent);
/// Throws devs::ModelError, with the rule, unless a server would take this name.
void check_team_name(std::string_view name);

}  // namespace soccer
