// How late a periodic model's output function runs.

#include <bench/engine/experiment.hpp>
#include <bench/realtime/trial.hpp>
#include <rt/executor.hpp>

#include <asio/io_context.hpp>
#include <asio/steady_timer.hpp>

#include <deque>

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

/// Each model has an executor of its own, and they share one thread. Gives the worst lateness in each period.
Latencies crowd_lateness(std::int64_t size, Pace pace, const Settings& settings) {
    struct Member {
        Latencies lateness;
        Metronome metronome;
        rt::RealTimeExecutor executor;

        Member(Pace pace, rt::ExecutorOptions options)
            : metronome{pace.period, lateness}, executor{metronome, std::move(options)} {
            lateness.reserve(static_cast<std::size_t>(pace.count));
            metronome.executor = &executor;
        }
    };
    asio::io_context context{1};
    const rt::ExecutorOptions options{
        .run = settings.run_options(), .until = devs::Time{pace.count * pace.period}, .context = &context};
    std::deque<Member> crowd;
    while (std::ssize(crowd) < size) crowd.emplace_back(pace, options).executor.start();
    context.run();
    Latencies worst(static_cast<std::size_t>(pace.count));
    for (const Member& member : crowd) {
        verify_count("events", std::ssize(member.lateness), pace.count);
        for (std::size_t i = 0; i < worst.size(); ++i) worst[i] = std::max(worst[i], member.lateness[i]);
    }
    return worst;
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
             }},
            {"crowd",
             {{"N", 100, 1, 10'000}, {"SAMPLES", 3000, 1, 10'000}, sample_rate},
             "the worst lateness among N periodic models, each with its own executor, on one thread",
             [](Sizes sizes, const Settings& settings) {
                 return measure_trials(pace_of(sizes.subspan(1)), settings,
                                       [&](Pace pace) { return crowd_lateness(sizes[0], pace, settings); });
             }}};
}

}  // namespace bench
