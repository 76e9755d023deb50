#pragma once

#include <devs/registry.hpp>

namespace soccer {

/// Names the messages between the agent's components, and gives each the JSON that traces and replays print.
/// That JSON is rounded, so none can be read back: a replay computes each activity's result again instead.
void add_agent_messages(devs::Registry& registry);

}  // namespace soccer
