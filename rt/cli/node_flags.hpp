#pragma once

#include <rt/cli/run_files.hpp>
#include <rt/nodes/settings.hpp>

namespace rt::cli {

/// Where a recording names the node that made it.
inline constexpr const char* recorded_node = "node";

/// The options that run one node's share of a model.
class NodeFlags {
public:
    void declare(Command& command);
    /// Nothing for a run of the whole model.
    const std::optional<std::string>& node() const { return node_; }
    /// Names the node for the recording, and the files that must not be overwritten. Throws `devs::ModelError` if
    /// there are options and no node.
    void add_to(RunArguments& arguments) const;
    nodes::NodeSettings settings(const ExecutorOptions& options, std::uint64_t seed) const;

private:
    std::optional<std::string> node_;
    nodes::NodeSettings settings_;
    std::string first_given_;
};

}  // namespace rt::cli
