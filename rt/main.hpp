#pragma once

#include <devs/registry.hpp>

namespace rt {

/// `rtdevs`, with every command, for the types of `registry`. Returns the exit code.
int main(int argc, const char* const* argv, const devs::Registry& registry);

}  // namespace rt
