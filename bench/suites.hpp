#pragma once

#include <bench/catalogue.hpp>

namespace bench {

/// Rows that are measured together.
struct Suite {
    std::string name;
    std::string description;
    /// Each is a workload, its sizes and its flags.
    std::vector<std::string> rows;
};

std::vector<Suite> all_suites();

/// The rows of the suite that `words` name, or else the one row that they describe.
std::vector<Request> requests_for(const std::string& words, const Settings& settings);

}  // namespace bench
