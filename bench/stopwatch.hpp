#pragma once

#include <rt/clock.hpp>

#include <algorithm>
#include <vector>

namespace bench {

using devs::Duration;
using rt::Instant;

inline Instant wall_time() { return std::chrono::steady_clock::now(); }

template <class Action>
Duration time_of(Action&& action) {
    const Instant start = wall_time();
    action();
    return wall_time() - start;
}

inline double to_milliseconds(Duration duration) { return std::chrono::duration<double, std::milli>{duration}.count(); }
inline double to_microseconds(Duration duration) { return std::chrono::duration<double, std::micro>{duration}.count(); }

inline Duration median(std::vector<Duration> durations) {
    std::sort(durations.begin(), durations.end());
    return (durations[(durations.size() - 1) / 2] + durations[durations.size() / 2]) / 2;
}

}  // namespace bench
