#pragma once

#include <rt/sweep/grid.hpp>

#include <cstdint>
#include <functional>

namespace rt::sweep {

inline constexpr std::uint64_t max_replications = 1'000'000'000;
inline constexpr std::size_t max_jobs = 4096;

struct Run {
    std::uint64_t index;
    std::size_t point;
    std::uint64_t replication;
    /// The same at every point, so that points are compared on common random numbers.
    std::uint64_t seed;
};

/// One number for each column, or NaN where the run has none.
using Figures = std::vector<double>;

/// A figure's keys in a JSON line, outermost first. Columns that share keys stand together.
using Column = std::vector<std::string>;

/// What to run.
struct Study {
    /// Differs whenever `run` would give other figures, so that a sweep is resumed or shared only with itself.
    std::string identity;
    std::vector<Column> columns;
    /// Several threads call it at once. What it throws fails that run alone.
    std::function<Figures(const Run&)> run;
    Grid grid;
    std::uint64_t replications = 1;
    std::uint64_t seed = 0;

    std::uint64_t size() const { return grid.size() * replications; }
    Run at(std::uint64_t index) const {
        const std::uint64_t replication = index % replications;
        // Sweeps with neighbouring seeds share no run.
        return {index, index / replications, replication, seed * max_replications + replication};
    }
};

/// How to run it. None of this changes the results.
struct Settings {
    /// Threads in this process. By default, one for each core, or one in all under mpirun.
    std::size_t jobs = 0;
    /// A new file for the runs: a .csv, or else JSON Lines. It makes the sweep resumable. By default, standard output.
    std::string out;
    /// A file for the estimates, in the same forms.
    std::string summary;
};

/// A column's mean over the replications of one point.
struct Estimate {
    std::uint64_t runs = 0;
    double mean = 0;
    /// Half the width of the 95% confidence interval, by Student's t. NaN with fewer than two runs.
    double margin = 0;
};

struct Outcome {
    /// By point and column. Empty on every MPI rank but the first.
    std::vector<std::vector<Estimate>> estimates;
    std::uint64_t failures = 0;
};

/// Runs the study on threads and, under mpirun, on every rank, each of which calls this once. Progress and failed runs
/// go to standard error. SIGINT and SIGTERM end the process with code 1, once the finished runs are written.
Outcome run(const Study& study, const Settings& settings = {});

/// The estimates, as a table for people.
std::string describe(const Study& study, const Outcome& outcome);

}  // namespace rt::sweep
