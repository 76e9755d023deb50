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

inline constexpr std::int64_t most_warm_up = 50;
/// How many samples go before those that count.
inline std::int64_t warm_up_for(Pace pace) { return std::min(most_warm_up, pace.count / 10 + 1); }

using Latencies = std::vector<Duration>;
/// Runs at a pace, and gives one latency for each message or event.
using Trial = std::function<Latencies(Pace)>;

/// Takes `pace.count` samples of each. They take turns, so that both meet the same noise, and each turn first warms up.
Row measure_trials(Pace pace, const Settings& settings, const Trial& ours, const Trial& baseline = {});

/// Adds "p50_us" to "max_us", each key after `prefix`.
void add_percentiles(Row& row, Latencies latencies, const std::string& prefix = {});

/// A sender's timetable, which no answer and no stall moves.
class Schedule {
public:
    explicit Schedule(Duration period) : period_{period}, due_{wall_time() + period} {}

    Instant next_due() const { return due_; }
    /// When the message is due, calls `send` with the moment that its latency counts from. The sender's own wake-up is
    /// left out. A longer stall counts against every message that it delays, and so does time inside earlier calls.
    template <class Send>
    void send(Send send) {
        const Instant start = wall_time();
        send(std::clamp(start - blocked_, due_, due_ + longest_wake_up));
        const Instant end = wall_time();
        due_ += period_;
        blocked_ = end < due_ ? Duration{} : blocked_ + (end - start);
    }

private:
    static constexpr std::chrono::microseconds longest_wake_up{250};

    Duration period_;
    Instant due_;
    Duration blocked_{};  // Inside `send`, since the sender was last ahead.
};

/// Calls `send(0)`, `send(1)`... on such a schedule, and gives the moment that each message's latency counts from.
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
