#pragma once

#include <rt/sweep/sweep.hpp>

#include <fstream>
#include <optional>

namespace rt::sweep::detail {

/// Writes rows about a grid's points, as CSV if the file's name ends in .csv, and otherwise as JSON Lines.
class Table {
public:
    /// An empty path is standard output. Each row has the point's parameters, then the columns, then any error.
    Table(const std::string& path, const Grid& grid, const std::vector<Column>& columns, bool with_errors);

    void begin_row(std::size_t point);
    void add(std::uint64_t count);
    void add(double figure);
    void add_text(std::string_view text);
    /// Columns that were not added stay empty.
    void end_row(const std::optional<std::string>& error = {});
    /// Throws `devs::RunError` if anything could not be written.
    void flush();

private:
    void add_cell(std::string_view text);

    std::string name_;
    bool csv_;
    bool with_errors_;
    const Grid& grid_;
    std::ofstream file_;
    std::ostream& stream_;
    std::vector<std::string> before_;  // The punctuation and keys before each parameter's and column's cell.
    std::string closing_;
    std::size_t cell_ = 0;
    std::string rows_;
};

}  // namespace rt::sweep::detail
