#pragma once

#include <devs/time.hpp>
#include <rt/mqtt/broker.hpp>

#include <functional>

namespace rt::nodes {

struct NodeSettings {
    mqtt::BrokerSettings broker;
    /// Only nodes of one run name meet.
    std::string run_name = "default";
    /// What the nodes must agree on besides the model, in the user's words, such as "--seed 0 --speed 1".
    std::string options;
    /// How long to wait for the broker and the other nodes at the start.
    devs::Duration start_timeout = std::chrono::minutes{5};
    /// A node that is silent for this long is dead.
    devs::Duration timeout = std::chrono::seconds{10};
    /// Bytes that may wait for one other node. Past that the run fails.
    std::size_t max_queued = std::size_t{64} << 20;
    /// Hears of what goes wrong, or right again, without ending the run. With none, standard error does.
    std::function<void(const std::string& text)> on_note;
};

}  // namespace rt::nodes
