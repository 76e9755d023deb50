#pragma once

#include <rt/sweep/report.hpp>

#include <fstream>
#include <map>

namespace rt::sweep::detail {

/// Throws `devs::ModelError` rather than let a sweep overwrite a file, unless it is resuming.
void check_files_are_new(const Settings& settings);

/// Lies beside the results while a sweep is unfinished, and holds each run that has succeeded, in any order.
class ProgressFile {
public:
    /// Reads what an earlier try left into `finished`. Throws `devs::ModelError` if that was of another study.
    ProgressFile(const std::string& results, const Study& study, std::map<std::uint64_t, Result>& finished);

    void add(const Result& result) { file_ << to_text(result) << '\n'; }
    void flush();
    void remove();

private:
    std::string path_;
    std::ofstream file_;
};

}  // namespace rt::sweep::detail
