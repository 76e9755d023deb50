#include <devs/error.hpp>
#include <rt/sweep/grid.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace rt::sweep {
namespace {

// A comma inside a JSON value belongs to that value.
std::vector<std::string> split_values(std::string_view list) {
    std::vector<std::string> values(1);
    int depth = 0;
    bool quoted = false;
    bool escaped = false;
    for (const char letter : list) {
        if (!quoted) depth += (letter == '[' || letter == '{') - (letter == ']' || letter == '}');
        if (letter == '"' && !escaped) quoted = !quoted;
        escaped = letter == '\\' && !escaped;
        if (letter == ',' && depth == 0 && !quoted) {
            values.emplace_back();
        } else if (letter != ' ' || !values.back().empty()) {
            values.back() += letter;
        }
    }
    return values;
}

bool read_range(std::string_view text, int& first, int& last) {
    const char* const end = text.data() + text.size();
    const auto start = std::from_chars(text.data(), end, first);
    if (start.ec != std::errc{} || !std::string_view{start.ptr, end}.starts_with("..")) return false;
    const auto finish = std::from_chars(start.ptr + 2, end, last);
    return finish.ec == std::errc{} && finish.ptr == end;
}

[[noreturn]] void refuse_size() { throw devs::ModelError{fmt::format("the grid has more than {} points", max_points)}; }

}  // namespace

Axis parse_axis(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos)
        throw devs::ModelError{fmt::format("\"{}\" is not of the form PATH.PARAM=A,B,C", text)};
    Axis axis{text.substr(0, equals), {}};
    for (std::string& value : split_values(std::string_view{text}.substr(equals + 1))) {
        if (value.empty()) throw devs::ModelError{fmt::format("\"{}\" has an empty value", text)};
        if (int first = 0, last = 0; read_range(value, first, last)) {
            if (last < first) throw devs::ModelError{fmt::format("the range \"{}\" runs backwards", value)};
            for (std::int64_t number = first; number <= last; ++number) {
                if (axis.values.size() == max_points) refuse_size();
                axis.values.push_back(std::to_string(number));
            }
        } else {
            axis.values.push_back(std::move(value));
        }
    }
    return axis;
}

Grid::Grid(std::vector<Axis> axes) : axes_{std::move(axes)} {
    for (const Axis& axis : axes_) {
        if (std::count_if(axes_.begin(), axes_.end(), [&](const Axis& other) { return other.name == axis.name; }) > 1)
            throw devs::ModelError{fmt::format("the grid names \"{}\" twice", axis.name)};
        size_ *= axis.values.size();
        if (size_ > max_points) refuse_size();
    }
}

const std::string& Grid::value(std::size_t point, std::size_t axis) const {
    for (std::size_t later = axis + 1; later < axes_.size(); ++later) point /= axes_[later].values.size();
    return axes_[axis].values[point % axes_[axis].values.size()];
}

std::vector<std::string> Grid::settings(std::size_t point) const {
    std::vector<std::string> all;
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) all.push_back(axes_[axis].name + '=' + value(point, axis));
    return all;
}

}  // namespace rt::sweep
