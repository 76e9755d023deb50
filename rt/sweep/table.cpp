#include <devs/csv_text.hpp>
#include <devs/error.hpp>
#include <devs/json.hpp>
#include <rt/platform/descriptor.hpp>
#include <rt/sweep/table.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>

namespace rt::sweep::detail {
namespace {

// Closes the objects that `column` does not share with `previous`, and opens its own.
std::string json_keys(const Column& previous, const Column& column) {
    std::size_t shared = 0;
    while (shared + 1 < previous.size() && shared + 1 < column.size() && previous[shared] == column[shared]) ++shared;
    std::string text = previous.empty() ? "{" : std::string(previous.size() - 1 - shared, '}') + ',';
    for (std::size_t level = shared; level < column.size(); ++level) {
        devs::append_json_string(text, column[level]);
        text += level + 1 < column.size() ? ":{" : ":";
    }
    return text;
}

}  // namespace

Table::Table(const std::string& path, const Grid& grid, const std::vector<Column>& columns, bool with_errors)
    : name_{path.empty() ? "standard output" : path},
      csv_{devs::names_csv(path)},
      with_errors_{with_errors},
      grid_{grid},
      stream_{path.empty() ? std::cout : file_} {
    if (!path.empty()) file_.open(path, std::ios::binary);
    if (!stream_) throw devs::ModelError{fmt::format("cannot write {}: {}", name_, platform::error_text(errno))};

    std::vector<Column> all;
    for (const Axis& axis : grid.axes()) all.push_back({"params", axis.name});
    all.insert(all.end(), columns.begin(), columns.end());
    Column previous;
    for (const Column& column : all) {
        before_.push_back(!csv_ ? json_keys(previous, column) : previous.empty() ? "" : ",");
        if (csv_) rows_ += before_.back() + devs::csv_text(fmt::format("{}", fmt::join(column, ".")));
        previous = column;
    }
    closing_.assign(csv_ ? 0 : previous.size() - 1, '}');
    if (csv_) rows_ += with_errors ? ",error\n" : "\n";
}

void Table::add_cell(std::string_view text) { (rows_ += before_.at(cell_++)) += text; }

void Table::begin_row(std::size_t point) {
    cell_ = 0;
    for (std::size_t axis = 0; axis < grid_.axes().size(); ++axis) {
        const std::string& value = grid_.value(point, axis);
        const devs::Json json = csv_ ? devs::Json{} : devs::Json::parse(value, nullptr, false);
        if (csv_ || json.is_discarded()) {
            add_text(value);
        } else {
            add_cell({});
            devs::append_json(rows_, json);
        }
    }
}

void Table::add(std::uint64_t count) { add_cell(std::to_string(count)); }

void Table::add(double figure) { add_cell(std::isfinite(figure) ? fmt::to_string(figure) : csv_ ? "" : "null"); }

void Table::add_text(std::string_view text) {
    add_cell(csv_ ? devs::csv_text(text) : "");
    if (!csv_) devs::append_json_string(rows_, text);
}

void Table::end_row(const std::optional<std::string>& error) {
    while (cell_ < before_.size()) add(NAN);
    rows_ += closing_;
    if (csv_ && with_errors_) rows_ += ',' + devs::csv_text(error.value_or(""));
    if (!csv_ && error) devs::append_json_string(rows_ += ",\"error\":", *error);
    rows_ += csv_ ? "\n" : "}\n";
}

// Whole rows only, so that a killed sweep leaves a well-formed file.
void Table::flush() {
    if (!(stream_ << rows_ << std::flush)) platform::fail_to("write " + name_);
    rows_.clear();
}

}  // namespace rt::sweep::detail
