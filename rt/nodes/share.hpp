#pragma once

#include <devs/model_file.hpp>

namespace rt::nodes {

inline constexpr std::size_t max_nodes = 32;

/// An output of a component that feeds components on other nodes. Nodes are numbered as the file lists them.
struct Crossing {
    std::size_t sender = 0;
    std::vector<std::size_t> receivers;
    /// The top-level port that stands for it, under the name "COMPONENT.PORT": an output on the sender, an input on
    /// a receiver, and null on any other node.
    devs::Port* port = nullptr;
    std::shared_ptr<const devs::MessageForm> form;
};

/// One node's place in a model. Every node has the same lists.
struct Share {
    std::vector<std::string> nodes;
    std::size_t self = 0;
    std::vector<Crossing> crossings;
    /// Of the whole model, its division, and the types that cross.
    std::string fingerprint;
    /// The links of the "io" section that other nodes open.
    std::vector<std::string> foreign_links;
};

/// Allows and checks a model file's "nodes".
void add_nodes_section(devs::Registry& registry);

/// Replaces the whole model with the components of one node. It keeps every top-level port, and gains those of the
/// crossings. Throws `devs::ModelError` if the file has no such node.
Share take_share(devs::LoadedModel& loaded, const std::string& node);

/// Whether a top-level port stands for a crossing. A file cannot give its own ports a name with a dot.
inline bool is_crossing(const devs::Port& port) { return port.name().find('.') != std::string::npos; }

}  // namespace rt::nodes
