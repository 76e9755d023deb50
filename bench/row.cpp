#include <bench/row.hpp>
#include <devs/error.hpp>

#include <fmt/format.h>

namespace bench {

std::optional<double> Row::find(std::string_view key) const {
    for (const Figure& figure : figures) {
        if (figure.key == key) return figure.value;
    }
    return std::nullopt;
}

void verify_count(std::string_view what, std::int64_t counted, std::int64_t expected) {
    if (counted != expected)
        throw devs::RunError{fmt::format("the run is wrong: it counted {} {}, not {}", counted, what, expected)};
}

}  // namespace bench
