// From the start of an empty activity to its result: to a worker thread and back.

#include <bench/realtime/mailbox.hpp>
#include <bench/realtime/trial.hpp>
#include <rt/activity.hpp>
#include <rt/executor.hpp>

#include <thread>

namespace bench {
namespace {

/// Starts a run in each period. One that falls due while the last is working waits, and the wait counts.
class Starter final : public devs::Atomic {
public:
    std::vector<Instant> starts;
    std::vector<Instant> results;

    explicit Starter(Pace pace) : pace_{pace} {
        starts.reserve(static_cast<std::size_t>(pace.count));
        results.reserve(static_cast<std::size_t>(pace.count));
        hold(pace.period);
    }

    void internal() override {
        starts.push_back(wall_time());
        if (std::ssize(starts) < pace_.count) hold(pace_.period);
        if (!echo_.working()) echo_.start(0);
    }
    void external(Duration /*elapsed*/) override {
        results.push_back(wall_time());
        if (results.size() < starts.size()) echo_.start(0);
    }
    void confluent() override {
        external(Duration::zero());
        internal();
    }

private:
    Pace pace_;
    rt::Activity<int, int> echo_{*this, "echo", [](int value) { return value; }};
};

Latencies pool_round_trips(Pace pace, const Settings& settings) {
    Starter starter{pace};
    rt::RealTimeExecutor{starter, {.run = settings.run_options()}}.run();
    return latencies_between(starter.starts, starter.results);
}

Latencies bare_round_trips(Pace pace) {
    Mailbox jobs;
    Mailbox answers;
    std::vector<Instant> results;
    results.reserve(static_cast<std::size_t>(pace.count));
    const std::jthread worker{[&] { jobs.take(pace.count, [&](int job) { answers.post(job); }); }};
    const std::vector<Instant> starts = send_on_schedule(pace, [&](int job) {
        jobs.post(job);
        answers.take(1, [&](int) { results.push_back(wall_time()); });
    });
    return latencies_between(starts, results);
}

}  // namespace

std::vector<Workload> activity_workloads() {
    return {{"activity",
             {sample_count, sample_rate},
             "from an activity's start to its result, beside two bare condition variables",
             [](Sizes sizes, const Settings& settings) {
                 return measure_trials(
                     pace_of(sizes), settings, [&](Pace pace) { return pool_round_trips(pace, settings); },
                     bare_round_trips);
             }}};
}

}  // namespace bench
