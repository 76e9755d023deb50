#pragma once

#include <devs/error.hpp>
#include <rt/activity.hpp>
#include <rt/executor.hpp>

#include <doctest/doctest.h>

#include <thread>

namespace executor_tests {

using namespace std::chrono_literals;
using devs::Duration;
using Times = std::vector<Duration>;

/// Sends 1, 2, 3… one period apart, and notes what it sees.
class Ticker final : public devs::Atomic {
public:
    devs::In<int> in{*this, "in"};
    devs::Out<int> out{*this, "out"};

    explicit Ticker(Duration period, int count = 1'000'000'000) : period_{period}, count_{count} { hold(period); }

    void output() const override { out.send(static_cast<int>(ticks.size()) + 1); }
    void internal() override {
        ticks.push_back(now().time_since_epoch());
        lateness_seen.push_back(lateness());
        if (on_tick) on_tick();
        if (static_cast<int>(ticks.size()) < count_) hold(period_);
    }
    void external(Duration elapsed) override {
        for (const int value : in) {
            values.push_back(value);
            input_times.push_back(now().time_since_epoch());
        }
        elapsed_times.push_back(elapsed);
    }

    Times ticks, lateness_seen, input_times, elapsed_times;
    std::vector<int> values;
    std::function<void()> on_tick;

private:
    Duration period_;
    int count_;
};

/// An executor on a manual clock, started at zero.
template <class Kind = rt::RealTimeExecutor>
struct Rig {
    explicit Rig(devs::Model& model, rt::ExecutorOptions options = {})
        : executor{model, on_clock(std::move(options))} {}

    void pass(Duration time) {
        executor.poll();
        clock.advance(time);
        executor.poll();
    }
    /// For what a worker thread has yet to hand in.
    template <class Condition>
    void poll_until(Condition condition) {
        const auto give_up = std::chrono::steady_clock::now() + 60s;
        for (executor.poll(); !condition(); executor.poll()) {
            if (std::chrono::steady_clock::now() > give_up) FAIL("it never happened");
            std::this_thread::yield();
        }
    }
    rt::ExecutorOptions on_clock(rt::ExecutorOptions options) {
        options.clock = &clock;
        return options;
    }

    rt::ManualClock clock;
    Kind executor;
};

template <class Action>
std::string error_of(Action action) {
    try {
        action();
    } catch (const std::exception& error) {
        return error.what();
    }
    return "no error";
}

inline bool mentions(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

}  // namespace executor_tests
