#pragma once

#include <devs/random.hpp>

#include <chrono>
#include <exception>
#include <stop_token>

namespace rt {

class ActivityBase;

/// What an activity's function may take as its second argument.
struct Work {
    /// Stopped once nobody waits for the result. Long work should look at it, and return early.
    std::stop_token stop;
    /// The activity's own stream, which lasts from run to run.
    devs::Random random;
};

/// The part of an activity that a worker thread holds: its function, input and result. It outlives the model if need
/// be.
class Job {
public:
    virtual ~Job() = default;

    /// Runs the function, and keeps what it throws.
    void run() noexcept {
        try {
            compute();
        } catch (...) {
            error_ = std::current_exception();
        }
    }
    /// The same, and notes how long it took.
    void run_timed() noexcept {
        const auto start = std::chrono::steady_clock::now();
        run();
        took_ = std::chrono::steady_clock::now() - start;
    }
    /// What it threw, or null.
    const std::exception_ptr& error() const { return error_; }
    /// In place of `run`: ends it as if it had thrown this.
    void fail(std::exception_ptr error) { error_ = std::move(error); }
    void request_stop() { stop_.request_stop(); }
    /// Null once the model has left the run. For the executor's thread.
    ActivityBase* activity() const { return activity_; }

    /// For the host's own bookkeeping.
    std::size_t ticket = 0;

protected:
    virtual void compute() = 0;

    Work work_;

private:
    friend ActivityBase;

    ActivityBase* activity_ = nullptr;
    std::stop_source stop_;
    std::exception_ptr error_;
    std::chrono::nanoseconds took_{};
};

}  // namespace rt
