#pragma once

#include <bench/stopwatch.hpp>
#include <bench/workload.hpp>
#include <rt/executor_options.hpp>

namespace bench {

/// Evenly spaced messages or events.
struct Pace {
    std::int64_t count;
    Duration period;
};

inline constexpr Parameter sample_count{"SAMPLES", 3000, 1, 10'000'000};
inline constexpr Parameter sample_rate{"HZ", 1000, 1, 1'000'000};
/// From the sizes for those two parameters.
inline Pace pace_of(Sizes sizes) { return {sizes[0], Duration{std::chrono::seconds{1}} / sizes[1]}; }

using Latencies = std::vector<Duration>;
/// Runs at a pace, and gives one latency for each message or event.
using Trial = std::function<Latencies(Pace)>;

/// Takes `pace.count` samples of each. They take turns, so that both meet the same noise, and each turn first warms up.
Row measure_trials(Pace pace, const Settings& settings, const Trial& ours, const Trial& baseline = {});

/// Adds "p50_us" to "max_us", each key after `prefix`.
void add_percentiles(Row& row, Latencies latencies, const std::string& prefix = {});

/// Calls `send(0)`, `send(1)`... on schedule, never waiting for an answer, and gives the moment that each message's
/// latency counts from. If earlier calls block until it is overdue, that time is included.
std::vector<Instant> send_on_schedule(Pace pace, const std::function<void(int)>& send);
/// Verifies that every message arrived.
Latencies latencies_between(const std::vector<Instant>& sent, const std::vector<Instant>& arrived);

/// Times `action` by the wall clock and by the processor, over all threads.
struct Usage {
    Duration wall{};
    Duration cpu{};

    void add(const std::function<void()>& action);
    /// Of one core.
    double cpu_percent() const { return 100 * devs::to_seconds(cpu) / devs::to_seconds(wall); }
};

}  // namespace bench
