#pragma once

#include <devs/registry.hpp>

namespace devs::detail {

std::vector<MessageForm> built_in_forms();
/// `message_type<Json>`, for sources that do without the full JSON header.
const MessageType& json_message_type();

}  // namespace devs::detail
