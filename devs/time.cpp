#include <devs/error.hpp>
#include <devs/time.hpp>

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>

namespace devs {
namespace {

struct TimeUnit {
    std::string_view symbol;
    Duration length;
};

using namespace std::chrono_literals;
constexpr std::array<TimeUnit, 8> time_units{
    {{"", 1s}, {"ns", 1ns}, {"us", 1us}, {"µs", 1us}, {"ms", 1ms}, {"s", 1s}, {"min", 1min}, {"h", 1h}}};

std::string_view without_spaces(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

// `unit` is a power of ten.
std::string in_units_of(Duration duration, Duration unit) {
    std::array<char, 32> text{'-'};
    char* const last = text.data() + text.size();
    char* end = std::to_chars(text.data() + (duration < 0ns ? 1 : 0), last, std::abs(duration / unit)).ptr;
    if (const Duration rest = std::chrono::abs(duration % unit); rest != 0ns) {
        // The unit's leading 1 keeps the fraction's leading zeros, and then becomes the point.
        char* const point = end;
        end = std::to_chars(point, last, (unit + rest).count()).ptr;
        *point = '.';
        while (end[-1] == '0') --end;
    }
    return {text.data(), end};
}

}  // namespace

Duration to_duration(std::chrono::duration<long double, std::nano> exact) {
    const long double count = exact.count();
    if (std::isnan(count)) throw Error{"a duration is not a number (NaN)"};
    const auto in_seconds = static_cast<double>(count / 1e9L);
    if (count < 0) throw Error{fmt::format("a duration cannot be negative, but this one is {} s", in_seconds)};
    if (std::isinf(count)) return infinity;
    if (count >= static_cast<long double>(infinity.count())) {
        throw Error{fmt::format("a duration of {} s overflows: the limit is 292 years", in_seconds)};
    }
    return Duration{std::llround(count)};
}

Duration parse_duration(std::string_view text) {
    const std::string_view trimmed = without_spaces(text);
    long double count = 0;
    const auto number = std::from_chars(trimmed.data(), trimmed.data() + trimmed.size(), count);
    const std::string_view symbol = without_spaces(trimmed.substr(number.ptr - trimmed.data()));
    for (const TimeUnit& unit : time_units) {
        if (number.ec != std::errc{} || symbol != unit.symbol || !std::isfinite(count)) continue;
        try {
            const Duration duration = to_duration(count * unit.length);
            if (duration == 0ns && count > 0) throw Error{"it is shorter than the clock's unit of 1 ns"};
            return duration;
        } catch (const Error& error) {
            throw Error{fmt::format("\"{}\": {}", text, error.what())};
        }
    }
    throw Error{fmt::format("\"{}\" is not a duration: write seconds, or a number with ns, us, ms, s, min or h", text)};
}

std::string format_seconds(Duration duration) { return in_units_of(duration, 1s); }

std::string format_duration(Duration duration) {
    if (duration == infinity) return "infinity";
    if (duration / 1s != 0 || duration == 0s) return in_units_of(duration, 1s) + "s";
    if (duration / 1ms != 0) return in_units_of(duration, 1ms) + "ms";
    if (duration / 1us != 0) return in_units_of(duration, 1us) + "us";
    return in_units_of(duration, 1ns) + "ns";
}

}  // namespace devs
