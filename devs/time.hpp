#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace devs {

using Duration = std::chrono::nanoseconds;

/// Tags points in simulated time, so that they cannot be mixed with the wall clock's.
struct SimulatedClock {
    using duration = Duration;
};
using Time = std::chrono::time_point<SimulatedClock, Duration>;

inline constexpr Duration infinity = Duration::max();
inline constexpr Time never = Time::max();

/// A time and the number of steps that came before at that time.
struct Stamp {
    Time time;
    std::uint64_t step = 0;

    friend auto operator<=>(const Stamp&, const Stamp&) = default;  // NOLINT(modernize-use-nullptr)
};

/// Rounds to whole nanoseconds. +∞ gives `infinity`; a negative, NaN or overflowing value throws `Error`.
Duration to_duration(std::chrono::duration<long double, std::nano> exact);
inline Duration seconds(long double count) { return to_duration(std::chrono::duration<long double>{count}); }
inline double to_seconds(Duration duration) { return std::chrono::duration<double>{duration}.count(); }

/// Reads a number of seconds, or a number with ns, us, ms, s, min or h. Throws `Error`, quoting the text.
Duration parse_duration(std::string_view text);

/// Exact seconds with no trailing zeros, such as "0.35".
std::string format_seconds(Duration duration);
inline std::string format_seconds(Time time) { return format_seconds(time.time_since_epoch()); }

/// Exact, in the largest unit up to seconds that leaves a whole part, such as "1.5ms". `parse_duration` reads it.
std::string format_duration(Duration duration);

}  // namespace devs
