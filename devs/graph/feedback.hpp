#pragma once

#include <devs/graph/folding.hpp>

namespace devs::detail {

/// Marks the bundles that close a loop between the components of `model`, so that all others can run left to right.
void mark_feedback(const Coupled& model, std::vector<Bundle>& bundles);

}  // namespace devs::detail
