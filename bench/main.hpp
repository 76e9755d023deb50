#pragma once

#include <devs/registry.hpp>
#include <rt/cli/program.hpp>

namespace bench {

/// `rtdevs-bench`, for the types of `registry`. Returns the exit code.
int main(int argc, const char* const* argv, const devs::Registry& registry);

/// Adds `model` alone to a program of your own. The registry outlives the program's run.
void add_model_command(rt::cli::Program& program, const devs::Registry& registry);

}  // namespace bench
