#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

/// One measured number. The key ends in its unit, as in "run_ms" and "p99_us".
struct Figure {
    std::string key;
    double value = 0;
};

/// What one workload measured.
struct Row {
    /// The arguments of `rtdevs-bench` that measure it again, such as "HI 200 200 --keep-hierarchy".
    std::string name;
    std::vector<Figure> figures;
    /// The stages or components that make up the whole, where they were measured.
    std::vector<Row> parts;

    void add(std::string key, double value) { figures.push_back({std::move(key), value}); }
    std::optional<double> find(std::string_view key) const;
};

/// Throws `devs::RunError` unless a run did exactly the work that its definition calls for.
void verify_count(std::string_view what, std::int64_t counted, std::int64_t expected);

}  // namespace bench
