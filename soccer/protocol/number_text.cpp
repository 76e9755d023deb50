#include <soccer/protocol/number_text.hpp>
#include <soccer/protocol/scanner.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace soccer {

void append_number(std::string& out, double value, int decimals) {
    // Scaled integers print several times faster than doubles, and a match prints tens of millions of them.
    static constexpr std::array<std::uint32_t, 10> scales{1,       10,        100,        1'000,       10'000,
                                                          100'000, 1'000'000, 10'000'000, 100'000'000, 1'000'000'000};
    const std::uint64_t scale = scales.at(static_cast<std::size_t>(decimals));
    const double size = std::isnan(value) ? 0 : std::min(std::abs(value), Scanner::largest_number);
    const auto scaled = static_cast<std::uint64_t>(std::llrint(size * static_cast<double>(scale)));

    std::array<char, 32> text;
    char* const limit = text.data() + text.size();
    char* end = text.data();
    if (value < 0 && scaled != 0) *end++ = '-';
    end = std::to_chars(end, limit, scaled / scale).ptr;
    if (const std::uint64_t fraction = scaled % scale; fraction != 0) {
        // Adding the scale keeps the fraction's leading zeros, behind a 1 that the point overwrites.
        char* const point = end;
        end = std::to_chars(point, limit, scale + fraction).ptr;
        *point = '.';
        while (end[-1] == '0') --end;
    }
    out.append(text.data(), static_cast<std::size_t>(end - text.data()));
}

}  // namespace soccer
