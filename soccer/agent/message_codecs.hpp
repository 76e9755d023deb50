#pragma once

#include <devs/registry.hpp>

namespace soccer {

/// Names the messages between the agent's components, and gives each the JSON that traces and `run` print.
/// Commands are their datagram text, and can be read back from it.
void add_agent_messages(devs::Registry& registry);

}  // namespace soccer
