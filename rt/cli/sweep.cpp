#include <devs/error.hpp>
#include <rt/cli/commands.hpp>
#include <rt/cli/run_files.hpp>
#include <rt/cli/sweep.hpp>
#include <rt/sweep/model_study.hpp>

#include <fmt/format.h>

namespace rt::cli {

sweep::Grid SweepArguments::read_grid() const {
    std::vector<sweep::Axis> axes;
    axes.reserve(grid.size());
    for (const std::string& text : grid) axes.push_back(sweep::parse_axis(text));
    return sweep::Grid{std::move(axes)};
}

void add_sweep_options(Command& command, SweepArguments& arguments) {
    command.option("--grid", "PATH.PARAM=A,B,C", arguments.grid, "Tries each value, or each of 1..8; may be repeated");
    command.option("--jobs", "N", arguments.settings.jobs, "Threads (default: one a core, or one a rank under mpirun)");
    command.option("-o,--out", "FILE", arguments.settings.out,
                   "Writes the runs there, resumably: JSON Lines, or a .csv");
    command.option("--summary", "FILE", arguments.settings.summary, "Writes the means and their confidence intervals");
}

void run_sweep(const sweep::Study& study, const SweepArguments& arguments) {
    refuse_to_overwrite("--summary", arguments.settings.summary, {arguments.settings.out});
    const sweep::Outcome outcome = sweep::run(study, arguments.settings);
    fmt::print(stderr, "{}", sweep::describe(study, outcome));
    if (outcome.failures > 0) throw devs::RunError{fmt::format("{} of {} runs failed", outcome.failures, study.size())};
}

void add_sweep(Program& program, const devs::Registry& registry) {
    struct Arguments {
        sweep::ModelRuns runs;
        sweep::Study study;
        SweepArguments sweep;
    };
    Command& command = program.command("sweep", "Runs replications and parameter grids, on threads or under mpirun");
    auto& arguments = command.keep<Arguments>();
    command.argument("MODEL", arguments.runs.file, "The model file");
    command.option("--replications", "N", arguments.study.replications, "Runs at each point of the grid (default 1)");
    command.option("--until", "DURATION", arguments.runs.until,
                   "Ends each run after the events at this simulated time");
    command.option("--input", "FILE", arguments.runs.input, "Feeds these lines to the inputs of every run");
    command.option("--seed", "N", arguments.study.seed, "Chooses the runs' seeds (default 0)");
    add_set_option(command, arguments.runs.overrides);
    add_sweep_options(command, arguments.sweep);
    command.action([&arguments, &registry] {
        arguments.study.grid = arguments.sweep.read_grid();
        sweep::study_model(arguments.study, arguments.runs, registry);
        run_sweep(arguments.study, arguments.sweep);
    });
}

}  // namespace rt::cli
