#pragma once

#include <string>
#include <vector>

namespace rt::sweep {

inline constexpr std::size_t max_points = 100'000;

/// A parameter, and the values that it takes in turn.
struct Axis {
    std::string name;
    std::vector<std::string> values;
};

/// Reads "NAME=A,B,C", where a value may be a range of whole numbers such as "1..8". Throws `devs::ModelError`.
Axis parse_axis(const std::string& text);

/// Every combination of the axes' values; the last axis moves fastest. With no axes it has one point.
class Grid {
public:
    Grid() = default;
    /// Throws `devs::ModelError` for a repeated name, or past `max_points`.
    explicit Grid(std::vector<Axis> axes);

    const std::vector<Axis>& axes() const { return axes_; }
    std::size_t size() const { return size_; }
    const std::string& value(std::size_t point, std::size_t axis) const;
    /// "NAME=VALUE" for each axis.
    std::vector<std::string> settings(std::size_t point) const;

private:
    std::vector<Axis> axes_;
    std::size_t size_ = 1;
};

}  // namespace rt::sweep
