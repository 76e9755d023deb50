#pragma once

#include <devs/model.hpp>

#include <functional>
#include <limits>

namespace devs {

struct GraphOptions {
    /// Coupled models more than this many levels below the drawn one are closed boxes.
    std::size_t depth = std::numeric_limits<std::size_t>::max();
    /// Draws five or more like components or ports, whose names differ only in their numbers, as one.
    bool fold_arrays = true;
    /// The line under a component's name, such as `ModelFile::type_of`.
    std::function<std::string_view(const Model&)> type_of;
};

/// The model's hierarchy, ports and couplings, in Graphviz's DOT language.
std::string to_dot(const Model& model, const GraphOptions& options = {});

}  // namespace devs
