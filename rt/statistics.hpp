#pragma once

#include <rt/histogram.hpp>

namespace rt {

/// How well a run kept time. Durations are the wall clock's.
struct Statistics {
    /// From a scheduled event's deadline to the start of its instant.
    Histogram lateness;
    /// From an input's arrival to the start of its step.
    Histogram input_latency;

    std::uint64_t late_instants = 0;  ///< Past the tolerance.
    devs::Duration slipped{};
    std::uint64_t activity_results = 0;
    std::uint64_t activity_misses = 0;
    std::uint64_t activity_cancels = 0;
    std::uint64_t expired_outputs = 0;
    std::size_t input_high_water = 0;
    /// Accepted, and still waiting when the run ended.
    std::size_t inputs_left = 0;
    std::size_t workers = 0;
};

}  // namespace rt
