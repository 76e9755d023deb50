#pragma once

// With all that a program of models needs.
#include <devs/atomic.hpp>
#include <devs/coupled.hpp>
#include <devs/registry.hpp>

namespace rt {

/// `rtdevs`, with every command, for the types of `registry`. Returns the exit code.
int main(int argc, const char* const* argv, const devs::Registry& registry);

}  // namespace rt
