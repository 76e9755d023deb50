#include "models.hpp"

#include <rt/execution/spin_tuner.hpp>

namespace executor_tests {

TEST_CASE("nothing fires early, and an event sees its exact time however late it runs") {
    Ticker ticker{10ms};
    Rig<rt::PeriodicExecutor> rig{ticker};
    rig.pass(10ms - 1ns);
    CHECK(ticker.ticks.empty());
    rig.pass(1ns);
    CHECK(ticker.ticks == Times{10ms});
    rig.pass(27ms);
    CHECK(ticker.ticks == Times{10ms, 20ms, 30ms});
    CHECK(ticker.lateness_seen == Times{0ms, 17ms, 7ms});
    CHECK(rig.executor.statistics().lateness.max() == 17ms);
    CHECK(rig.executor.statistics().late_instants == 1);
}

TEST_CASE("slow transitions cause no drift") {
    Ticker ticker{1ms, 2000};
    Rig<rt::PeriodicExecutor> rig{ticker};
    ticker.on_tick = [&] { rig.clock.advance(300us); };
    rig.executor.run();
    CHECK(rig.clock.now().time_since_epoch() == 2s + 300us);
    CHECK(rig.executor.statistics().lateness.max() == 0ns);
}

TEST_CASE("a run until T includes the events at T, and waits for T") {
    Ticker ticker{10ms};
    const Duration end = 30ms;
    Rig rig{ticker, {.until = devs::Time{end}}};
    rig.executor.run();
    CHECK(ticker.ticks == Times{10ms, 20ms, 30ms});

    Ticker passive{devs::infinity};
    Rig idle{passive, {.until = devs::Time{end}}};
    idle.pass(29ms);
    CHECK_FALSE(idle.executor.ended());
    idle.pass(1ms);
    CHECK(idle.executor.ended());
    CHECK(idle.executor.now() == devs::Time{end});
}

TEST_CASE("the speed scales the wall clock, and can change") {
    Ticker ticker{30ms};
    Rig rig{ticker, {.speed = 3}};
    rig.pass(10ms - 1ns);
    CHECK(ticker.ticks.empty());
    rig.pass(1ns);
    CHECK(ticker.ticks.size() == 1);
    rig.executor.set_speed(0.5);
    rig.pass(59ms);
    CHECK(ticker.ticks.size() == 1);
    rig.pass(1ms);
    CHECK(ticker.ticks.size() == 2);
    CHECK_THROWS_AS(rig.executor.set_speed(0), devs::ModelError);
}

TEST_CASE("a pause holds simulated time still, and its input comes at the time of the pause") {
    Ticker ticker{10ms};
    Rig rig{ticker};
    rig.pass(14ms);
    rig.executor.pause();
    rig.pass(1s);
    rig.executor.inject(ticker.in, 7);
    rig.pass(1s);
    CHECK(ticker.ticks.size() == 1);
    CHECK(ticker.values.empty());
    rig.executor.resume();
    rig.pass(6ms - 1ns);
    CHECK(ticker.input_times == Times{14ms});
    CHECK(ticker.ticks.size() == 1);
    rig.pass(1ns);
    CHECK(ticker.ticks.size() == 2);
    CHECK(rig.executor.statistics().lateness.max() == 4ms);
}

TEST_CASE("each late policy after a stall of two seconds") {
    Ticker ticker{100ms};
    Times reported;
    rt::ExecutorOptions options{.on_late = [&](devs::Time, Duration lateness) { reported.push_back(lateness); }};

    SUBCASE("catch up") {
        Rig rig{ticker, options};
        rig.pass(2s);
        CHECK(ticker.ticks.size() == 20);
        CHECK(reported.size() == 19);
    }
    SUBCASE("slip") {
        options.late = rt::Late::slip;
        Rig rig{ticker, options};
        rig.pass(2s);
        CHECK(ticker.ticks == Times{100ms});
        rig.pass(100ms - 1ns);
        CHECK(ticker.ticks.size() == 1);
        rig.pass(1ns);
        CHECK(ticker.ticks == Times{100ms, 200ms});
        CHECK(reported == Times{1900ms});
        CHECK(rig.executor.statistics().slipped == 1900ms);
    }
    SUBCASE("fail") {
        options.late = rt::Late::fail;
        Rig rig{ticker, options};
        rig.pass(110ms);
        CHECK(error_of([&] { rig.pass(2s); }) == "at 0.2 s: the run is 1.91s late, past its tolerance of 10ms");
        CHECK(ticker.ticks == Times{100ms});
        CHECK(rig.executor.ended());
    }
}

TEST_CASE("an output that is too old is reported and held back") {
    Ticker ticker{100ms};
    Times ages;
    Rig rig{ticker, {.on_expired = [&](const devs::Port&, devs::Time, Duration age) { ages.push_back(age); }}};
    std::vector<int> passed;
    rig.executor.on_output(ticker.out, [&](int value) { passed.push_back(value); });
    rig.executor.expire_after(ticker.out, 50ms);
    rig.pass(350ms);
    CHECK(passed == std::vector{3});
    CHECK(ages == Times{250ms, 150ms});
    CHECK(rig.executor.statistics().expired_outputs == 2);
}

TEST_CASE("each executor alone refuses the other's duty") {
    Ticker timed{1ms};
    Rig<rt::ReactiveExecutor> reactive{timed};
    CHECK(mentions(error_of([&] { reactive.executor.run(); }), "refuses a positive, finite time advance"));

    Ticker fed{1ms};
    Rig<rt::PeriodicExecutor> periodic{fed};
    CHECK(mentions(error_of([&] { periodic.executor.inject(fed.in, 1); }), "refuses inputs"));

    struct Busy : devs::Atomic {
        rt::Activity<int, int> work{*this, "work", [](int value) { return value; }};
    } busy;
    CHECK(mentions(error_of([&] { rt::PeriodicExecutor{busy}; }), "refuses activities"));
}

TEST_CASE("on the real clock no way of waiting fires early") {
    for (const rt::Wait wait : {rt::Wait::precise, rt::Wait::sleep, rt::Wait::spin}) {
        Ticker ticker{500us, 20};
        rt::PeriodicExecutor executor{ticker, {.wait = wait}};
        int early = 0;
        ticker.on_tick = [&] { early += std::chrono::steady_clock::now() < executor.deadline_of(ticker.now()); };
        executor.run();
        CHECK(ticker.ticks.size() == 20);
        CHECK(early == 0);
    }
}

TEST_CASE("precise waiting learns the wake-up delay and keeps to its budget") {
    const auto share_spent = [](Duration period, Duration delay, Duration& lead) {
        rt::detail::SpinTuner tuner;
        Duration spent{};
        constexpr int rounds = 20'000;
        for (int round = 1; round <= rounds; ++round) {
            lead = tuner.lead(rt::Instant{round * period}, 0.05);
            tuner.woke(delay);
            const Duration spin = std::max(lead - delay, 0ns);
            tuner.spent(spin);
            spent += spin;
        }
        return devs::to_seconds(spent) / devs::to_seconds(rounds * period);
    };
    Duration lead{};
    CHECK(share_spent(1ms, 150us, lead) < 0.05);
    CHECK(lead > 150us);
    CHECK(lead < 180us);
    CHECK(share_spent(20us, 5us, lead) < 0.056);
}

TEST_CASE("a histogram's percentiles are within 1 part in 64") {
    rt::Histogram histogram;
    CHECK(histogram.percentile(50) == 0ns);
    for (int sample = 1; sample <= 100'000; ++sample) histogram.add(sample * 1us);
    for (const double percent : {0.001, 1.0, 50.0, 99.0, 99.9}) {
        CHECK(devs::to_seconds(histogram.percentile(percent)) / (percent / 1000) ==
              doctest::Approx(1).epsilon(1.0 / 128));
    }
    CHECK(histogram.percentile(100) == 100ms);
    histogram.add(devs::infinity);
    CHECK(histogram.max() == devs::infinity);
}

}  // namespace executor_tests
