#include <bench/report/results.hpp>
#include <bench/report/table.hpp>
#include <devs/error.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace bench {
namespace {

/// The first of these that a row has is its main figure.
constexpr std::string_view compared_keys[] = {"inputs_per_second", "run_ms", "build_ms", "p50_us", "p99_us"};

std::string describe_slowdown(double slowdown) {
    constexpr double noise = 1.05;
    if (slowdown > noise) return fmt::format("{:.2f}x slower", slowdown);
    return slowdown < 1 / noise ? fmt::format("{:.2f}x faster", 1 / slowdown) : "same";
}

const Row* row_named(const Results& results, const std::string& name) {
    const auto found =
        std::find_if(results.rows.begin(), results.rows.end(), [&](const Row& row) { return row.name == name; });
    return found == results.rows.end() ? nullptr : &*found;
}

std::string rows_only_in(const Results& results, const Results& other, std::string_view label) {
    std::string names;
    for (const Row& row : results.rows) {
        if (!row_named(other, row.name)) names += (names.empty() ? "" : ", ") + row.name;
    }
    return names.empty() ? "" : fmt::format("\nOnly {}: {}\n", label, names);
}

}  // namespace

Comparison compare(const Results& before, const Results& after) {
    Comparison comparison;
    std::vector<Cells> lines{{"Workload", "figure", "before", "after", "change"}};
    for (const Row& old_row : before.rows) {
        const Row* new_row = row_named(after, old_row.name);
        if (!new_row) continue;
        bool first = true;
        for (const std::string_view key : compared_keys) {
            const double old_value = old_row.find(key).value_or(0);
            const double new_value = new_row->find(key).value_or(0);
            if (old_value <= 0 || new_value <= 0) continue;
            const double slowdown = key.ends_with("per_second") ? old_value / new_value : new_value / old_value;
            if (first) comparison.worst_slowdown = std::max(comparison.worst_slowdown, slowdown);
            lines.push_back({first ? old_row.name : "", std::string{key}, readable(old_value), readable(new_value),
                             describe_slowdown(slowdown)});
            first = false;
        }
    }
    if (lines.size() == 1) throw devs::ModelError{"the two runs have no row in common"};
    comparison.text =
        fmt::format("Before\n{}\nAfter\n{}\n{}{}{}", describe(before.machine), describe(after.machine), aligned(lines),
                    rows_only_in(before, after, "before"), rows_only_in(after, before, "after"));
    return comparison;
}

}  // namespace bench
