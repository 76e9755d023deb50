#pragma once

#include <bench/stopwatch.hpp>
#include <rt/executor.hpp>
#include <rt/journal.hpp>
#include <rt/profile.hpp>

#include <deque>
#include <mutex>

namespace bench {

/// Which inputs an output answers.
enum class Pairing : std::uint8_t {
    in_order,  ///< The oldest one that has no answer yet.
    next,      ///< All that have none yet.
};

struct Terms {
    Duration deadline;
    Pairing pairing = Pairing::in_order;
};

/// Where a latency was spent. They add up to it, except that activities may run side by side.
inline constexpr std::array<std::string_view, 5> share_names{"wake-up", "backlog", "routing", "model code", "waiting"};

struct Findings {
    struct Share {
        rt::Histogram times;
        /// The misses of which this was the largest share.
        std::int64_t misses = 0;
    };

    /// An input with no answer counts with the time until the run ended.
    rt::Histogram latencies;
    std::vector<Share> shares{share_names.size()};
    std::vector<rt::Profile::Component> components;
    std::int64_t inputs = 0;
    std::int64_t misses = 0;
    std::int64_t unanswered = 0;
    /// They came when no input awaited an answer.
    std::int64_t extra_outputs = 0;
    double clock_readings_per_input = 0;
    double cpu_percent = 0;
    bool interrupted = false;
};

/// Pairs each input with its answer, and accounts for the time between them. It stops the run at the last answer.
/// `note_sent` is for the sending thread, and the rest for the executor's.
class Ledger final : public rt::Journal {
public:
    Ledger(Terms terms, std::int64_t warm_up, std::int64_t inputs)
        : terms_{terms}, warm_up_{warm_up}, inputs_{inputs} {}

    /// Unless it observes the run, routing and model code count as waiting.
    rt::Profile& profile() { return profile_; }
    void watch(rt::Executor& executor, const devs::Port& answers);
    /// Just before each injection: the moment that its latency counts from, or nothing if it awaits no answer.
    void note_sent(std::optional<Instant> moment);
    /// After the run.
    Findings close(bool interrupted);

    void dispatched(devs::Stamp stamp, Duration lateness) override;
    void finished(devs::Stamp stamp, const rt::ActivityBase& activity) override;
    void expired(devs::Stamp /*stamp*/, const devs::Port& /*port*/) override {}
    void flush() override;

private:
    /// The start of an instant, with the running totals until then.
    struct Mark {
        Instant at;
        Duration idle{};
        Duration in_engine{};
        Duration in_models{};
    };
    /// The executor had nothing to run from `since` until `mark`.
    struct Lull {
        Instant since;
        Mark mark;
    };
    struct Awaited {
        Instant sent;
        Duration wake_up;
        Mark taken;
    };

    void collect_taken();
    Duration idle_until(Instant moment);
    void answer();
    void settle(const Awaited& input, Instant now);

    Terms terms_;
    std::int64_t warm_up_;
    std::int64_t inputs_;
    rt::Executor* executor_ = nullptr;
    rt::Profile profile_;

    std::mutex mutex_;
    std::deque<std::optional<Instant>> sent_;  // Until the executor takes them.

    std::uint64_t taken_ = 0;
    std::int64_t answered_ = 0;
    Mark instant_;
    std::optional<Instant> idle_since_ = wall_time();
    std::deque<Lull> lulls_;
    std::deque<Awaited> awaited_;
    Findings findings_;
};

}  // namespace bench
