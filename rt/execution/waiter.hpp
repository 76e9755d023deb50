#pragma once

#include <rt/clock.hpp>

#include <functional>
#include <memory>

namespace asio {
class io_context;
}

namespace rt::detail {

/// An executor's place on an Asio context: it has `turn` called soon, or at a deadline, and keeps the context running
/// meanwhile. No call comes after `release`.
class Waiter {
public:
    /// With no context, it makes one.
    Waiter(asio::io_context* context, std::function<void()> turn);
    ~Waiter();

    asio::io_context& context();
    void hold_context();
    void release();

    /// After the context's other ready handlers. Safe on any thread.
    void post_turn();
    /// Replaces any earlier alarm. `on_wake` is told how long after it the thread woke.
    void set_alarm(Instant instant, void (*on_wake)(Duration));
    void catch_stop_signals(std::function<void(int)> on_signal);

    void run_one_handler();
    void poll_handlers();

private:
    struct State;
    std::unique_ptr<asio::io_context> own_context_;
    std::shared_ptr<State> state_;
};

}  // namespace rt::detail
