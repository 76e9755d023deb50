#include <soccer/protocol/number_text.hpp>
#include <soccer/protocol/scanner.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace soccer {

void append_number(std::string& out, double value, int decimals) {
    // Scaled integers print several times faster than doubles, and a match prints tens of millions of them.
    static constexpr std::array<double, 10> scales{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    const double size = std::isnan(value) ? 0 : std::min(std::abs(value), Scanner::largest_number);
    auto scaled = static_cast<std::uint64_t>(std::llrint(size * scales.at(static_cast<std::size_t>(decimals))));
    const bool negative = value < 0 && scaled != 0;
    for (; decimals > 0 && scaled % 10 == 0; --decimals) scaled /= 10;

    std::array<char, 32> text;
    char* const end = text.data() + text.size();
    char* first = end;
    do {
        *--first = static_cast<char>('0' + scaled % 10);
        scaled /= 10;
        if (--decimals == 0) *--first = '.';
    } while (scaled != 0 || decimals >= 0);
    if (negative) *--first = '-';
    out.append(first, static_cast<std::size_t>(end - first));
}

}  // namespace soccer
