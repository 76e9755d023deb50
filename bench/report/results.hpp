#pragma once

#include <bench/report/machine.hpp>
#include <bench/row.hpp>

namespace bench {

/// What one call of `rtdevs-bench` measured.
struct Results {
    Machine machine;
    std::vector<Row> rows;
};

/// One object: {"machine":…,"rows":[…]} or, for a single row, that row with a "machine" among its figures.
std::string to_json(const Results& results);
/// Reads a file of either form. Throws `devs::ModelError`, naming the file and the cause.
Results read_results(const std::string& path);

/// The machine, and a table for each kind of row.
std::string to_text(const Results& results);

struct Comparison {
    std::string text;
    /// The greatest factor by which a row's run time or median latency has grown, or its rate has fallen.
    double worst_slowdown = 0;
};
/// Throws `devs::ModelError` if they have no row in common.
Comparison compare(const Results& before, const Results& after);

// SVG pictures, with a panel for each workload. Empty if the results have nothing to draw.

/// p50 to the maximum.
std::string plot_latencies(const Results& results);
/// For rows that differ only in their first size.
std::string plot_scaling(const Results& results);

}  // namespace bench
