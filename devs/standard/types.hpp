#pragma once

#include <devs/registry.hpp>

namespace devs::standard {

/// Gives the standard types their names and parameters in model files. Every `Registry` starts with them.
void add_types(Registry& registry);

}  // namespace devs::standard
