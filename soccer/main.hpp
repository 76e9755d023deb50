#pragma once

#include <devs/registry.hpp>

namespace soccer {

/// The standard types, with those of the agent, its connection and the built-in pitch. Add your own to it.
devs::Registry standard_registry();

/// `rtdevs-soccer`, for the types of `registry`. Returns the exit code.
int main(int argc, const char* const* argv, const devs::Registry& registry);

}  // namespace soccer
