#pragma once

#include <rt/cli/program.hpp>
#include <rt/sweep/sweep.hpp>

namespace rt::cli {

/// What every command that makes many runs takes.
struct SweepArguments {
    std::vector<std::string> grid;
    sweep::Settings settings;

    sweep::Grid read_grid() const;
};

/// --grid, --jobs, --out and --summary
void add_sweep_options(Command& command, SweepArguments& arguments);

/// Runs the study and prints its estimates to standard error. Throws at the end if any run failed.
void run_sweep(const sweep::Study& study, const SweepArguments& arguments);

}  // namespace rt::cli
