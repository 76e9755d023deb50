#pragma once

#include <devs/time.hpp>

#include <atomic>
#include <chrono>

namespace rt {

using devs::Duration;
using devs::Time;

/// A point on the wall clock.
using Instant = std::chrono::steady_clock::time_point;

/// Stands in for the steady clock in tests. Move it and call `Executor::poll()`, or let `Executor::run()` move it
/// from one deadline to the next. A model may advance it, to act as if it were slow. Safe on any thread.
class ManualClock {
public:
    Instant now() const { return Instant{Duration{nanoseconds_.load()}}; }
    void advance(Duration step) { nanoseconds_ += step.count(); }

private:
    std::atomic<Duration::rep> nanoseconds_{0};
};

/// The steady clock, or the manual one that replaces it.
class Clock {
public:
    explicit Clock(ManualClock* manual = nullptr) : manual_{manual} {}

    Instant now() const { return manual_ ? manual_->now() : std::chrono::steady_clock::now(); }
    ManualClock* manual() const { return manual_; }

private:
    ManualClock* manual_;
};

}  // namespace rt
