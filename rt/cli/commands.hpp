#pragma once

// The commands of `rtdevs`, for any program to offer with its own types. The registry outlives the program's run.

#include <devs/registry.hpp>
#include <rt/cli/program.hpp>

namespace rt::cli {

/// The registry, with the sections that `rtdevs` allows in a model file, such as "realtime".
devs::Registry with_sections(devs::Registry registry);

void add_run(Program& program, const devs::Registry& registry);
void add_replay(Program& program, const devs::Registry& registry);
void add_check(Program& program, const devs::Registry& registry);
void add_types(Program& program, const devs::Registry& registry);
void add_graph(Program& program, const devs::Registry& registry);
void add_sweep(Program& program, const devs::Registry& registry);
void add_view(Program& program);
void add_schema(Program& program);

/// All of them, `with_sections`.
void add_commands(Program& program, const devs::Registry& registry);

}  // namespace rt::cli
