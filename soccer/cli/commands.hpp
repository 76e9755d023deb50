#pragma once

#include <devs/registry.hpp>
#include <rt/cli/program.hpp>

/// The commands of `rtdevs-soccer`. The registry outlives the program's run.
namespace soccer {

void add_team_command(rt::cli::Program& program, const devs::Registry& registry);
void add_match_command(rt::cli::Program& program, const devs::Registry& registry);
void add_series_command(rt::cli::Program& program, const devs::Registry& registry);
void add_replay_command(rt::cli::Program& program, const devs::Registry& registry);

}  // namespace soccer
