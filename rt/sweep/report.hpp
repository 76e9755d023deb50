#pragma once

// What passes between a sweep's workers and its ledger.

#include <rt/sweep/sweep.hpp>

#include <optional>

namespace rt::sweep::detail {

struct Result {
    std::uint64_t index = 0;
    Figures figures;
    std::optional<std::string> error;
};

using Batch = std::vector<std::uint64_t>;

/// A worker's word after a batch.
struct Report {
    std::vector<Result> results;
    Batch unstarted;
    std::size_t wanted = 1;
};

/// Takes a report and gives the next batch, which is empty when the worker may leave.
using Exchange = std::function<Batch(Report)>;

/// Names the study, with its grid, size and seed, in one line.
std::string signature(const Study& study);

/// One line, with every figure exact. The readers throw a `std::exception` for any other text.
std::string to_text(const Result& result);
Result result_from(std::string_view text);
std::string to_text(const Report& report);
Report report_from(std::string_view text);

}  // namespace rt::sweep::detail
