// How late a periodic model's output function runs.

#include <bench/engine/experiment.hpp>
#include <bench/realtime/trial.hpp>
#include <rt/executor.hpp>

#include <asio/io_context.hpp>
#include <asio/steady_timer.hpp>

namespace bench {
namespace {

class Metronome final : public devs::Atomic {
public:
    const rt::Executor* executor = nullptr;

    Metronome(Duration period, Latencies& lateness) : period_{period}, lateness_{lateness} { hold(period); }

    void output() const override {
        const Instant reached = wall_time();
        lateness_.push_back(reached - executor->deadline_of(now()));
    }
    void internal() override { hold(period_); }

private:
    Duration period_;
    Latencies& lateness_;
};

Latencies executor_lateness(Pace pace, const Settings& settings) {
    Latencies lateness;
    lateness.reserve(static_cast<std::size_t>(pace.count));
    Metronome metronome{pace.period, lateness};
    rt::RealTimeExecutor executor{metronome,
                                  {.run = settings.run_options(), .until = devs::Time{pace.count * pace.period}}};
    metronome.executor = &executor;
    executor.run();
    return lateness;
}

Latencies bare_timer_lateness(Pace pace) {
    constexpr std::chrono::microseconds lead{60};
    Latencies lateness;
    lateness.reserve(static_cast<std::size_t>(pace.count));
    asio::io_context context{1};
    asio::steady_timer timer{context};
    for (Instant deadline = wall_time() + pace.period; std::ssize(lateness) < pace.count; deadline += pace.period) {
        timer.expires_at(deadline - lead);
        timer.async_wait([&](std::error_code) {
            while (wall_time() < deadline) {
            }
            lateness.push_back(wall_time() - deadline);
        });
        context.restart();
        context.run();
    }
    return lateness;
}

}  // namespace

std::vector<Workload> timer_workloads() {
    return {{"timer",
             {sample_count, sample_rate},
             "lateness of a periodic model, beside an Asio timer set 60 us early and a spin",
             [](Sizes sizes, const Settings& settings) {
                 return measure_trials(
                     pace_of(sizes), settings, [&](Pace pace) { return executor_lateness(pace, settings); },
                     bare_timer_lateness);
             }}};
}

}  // namespace bench
