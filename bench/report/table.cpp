#include <bench/report/results.hpp>
#include <bench/report/table.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace bench {
namespace {

struct Column {
    std::string key;
    std::string heading;
};

/// The rows that have a figure for the first column, each followed by its baseline and its parts.
std::string table_of(const std::vector<Row>& rows, std::string title, const std::vector<Column>& columns) {
    std::vector<Cells> lines{{std::move(title)}};
    for (const Column& column : columns) lines.front().push_back(column.heading);
    const auto add_line = [&](std::string label, const Row& row, const std::string& prefix) {
        if (!row.find(prefix + columns.front().key)) return;
        Cells& cells = lines.emplace_back(Cells{std::move(label)});
        for (const Column& column : columns) {
            const std::optional<double> value = row.find(prefix + column.key);
            cells.push_back(value ? readable(*value) : "");
        }
    };
    for (const Row& row : rows) {
        add_line(row.name, row, "");
        add_line("  bare baseline", row, "baseline_");
        for (const Row& part : row.parts) add_line("  " + part.name, part, "");
    }
    return lines.size() > 1 ? '\n' + aligned(lines) : "";
}

}  // namespace

std::string aligned(const std::vector<Cells>& lines) {
    if (lines.size() < 2) return {};
    std::vector<std::string> texts(lines.size());
    for (std::size_t column = 0; column < lines.front().size(); ++column) {
        if (std::all_of(lines.begin() + 1, lines.end(), [&](const Cells& cells) { return cells[column].empty(); }))
            continue;
        std::size_t width = 0;
        for (const Cells& cells : lines) width = std::max(width, cells[column].size());
        for (std::size_t line = 0; line < lines.size(); ++line) {
            const std::string& cell = lines[line][column];
            texts[line] += column == 0 ? fmt::format("{:<{}}", cell, width) : fmt::format("  {:>{}}", cell, width);
        }
    }
    std::string table;
    for (const std::string& text : texts) table += text.substr(0, text.find_last_not_of(' ') + 1) + '\n';
    return table;
}

std::string readable(double value) {
    const double size = std::abs(value);
    const int decimals = value == std::round(value) || size >= 100 ? 0 : size >= 10 ? 1 : size >= 1 ? 2 : 3;
    std::string text = fmt::format("{:.{}f}", value, decimals);
    if (decimals != 0) return text;
    for (auto at = std::ssize(text) - 3; at > (value < 0 ? 1 : 0); at -= 3) text.insert(text.begin() + at, ',');
    return text;
}

std::string to_text(const Results& results) {
    return describe(results.machine) +
           table_of(results.rows, "Engine",
                    {{"run_ms", "run ms"},
                     {"transition_ns", "ns/internal"},
                     {"build_ms", "build ms"},
                     {"bytes_per_model", "bytes/model"},
                     {"internal", "internal"},
                     {"events", "messages"}}) +
           table_of(results.rows, "Latency in us",
                    {{"p50_us", "p50"},
                     {"p99_us", "p99"},
                     {"p999_us", "p99.9"},
                     {"max_us", "max"},
                     {"misses", "misses"},
                     {"cpu_percent", "% of a core"},
                     {"inputs_per_second", "inputs/s"}}) +
           table_of(results.rows, "Time in each component",
                    {{"mean_us", "us/input"}, {"share_percent", "%"}, {"longest_us", "longest us"}});
}

}  // namespace bench
