#pragma once

#include <bench/report/results.hpp>
#include <rt/cli/program.hpp>

namespace bench {

/// Where results go.
struct Output {
    bool json = false;
    std::optional<std::string> save;

    void declare(rt::cli::Command& command);
    /// Before measuring: throws `devs::ModelError` if the file would replace one of `inputs`, or has no folder.
    void check(const std::vector<std::string>& inputs) const;
    /// `closing` follows the table or, beside JSON, goes to standard error.
    void write(const Results& results, const std::string& closing = {}) const;
};

void write_file(const std::string& path, const std::string& text);

}  // namespace bench
