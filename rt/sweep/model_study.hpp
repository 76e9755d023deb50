#pragma once

#include <devs/options.hpp>
#include <devs/registry.hpp>
#include <rt/sweep/sweep.hpp>

namespace rt::sweep {

/// A model file, to be run in virtual time.
struct ModelRuns {
    std::string file;
    /// As after --set. A grid's values come after them.
    std::vector<std::string> overrides;
    devs::Duration until = devs::infinity;
    /// A file of lines, as after --input.
    std::optional<std::string> input;
};

/// Loads the file at each point of the study's grid, and gives the study its identity, its run, and two columns for
/// each top-level output: the count of its messages, and the mean of those that are numbers or have a "mean".
void study_model(Study& study, const ModelRuns& runs, const devs::Registry& registry);

}  // namespace rt::sweep
