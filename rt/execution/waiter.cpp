#include <rt/execution/waiter.hpp>

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>

#include <csignal>
#include <optional>

namespace rt::detail {

// Shared with the handlers, which on the user's context may outlive the executor.
struct Waiter::State {
    asio::io_context& context;
    std::function<void()> turn;
    bool released = false;
    Instant alarm = Instant::max();
    // Made on first use: a context with no timer or socket waits on a futex, which wakes sooner than epoll.
    std::optional<asio::steady_timer> timer;
    std::optional<asio::signal_set> signals;
    std::optional<asio::executor_work_guard<asio::io_context::executor_type>> work;
};

Waiter::Waiter(asio::io_context* context, std::function<void()> turn)
    : own_context_{context ? nullptr : std::make_unique<asio::io_context>(1)},
      state_{new State{context ? *context : *own_context_, std::move(turn)}} {}

Waiter::~Waiter() { release(); }

asio::io_context& Waiter::context() { return state_->context; }

void Waiter::hold_context() {
    if (context().stopped()) context().restart();
    state_->work.emplace(context().get_executor());
}

void Waiter::release() {
    state_->released = true;
    state_->timer.reset();
    state_->signals.reset();
    state_->work.reset();
}

void Waiter::post_turn() {
    asio::post(context(), [state = state_] {
        if (!state->released) state->turn();
    });
}

void Waiter::set_alarm(Instant instant, void (*on_wake)(Duration)) {
    if (std::exchange(state_->alarm, instant) == instant) return;
    if (!state_->timer) state_->timer.emplace(context());
    state_->timer->expires_at(instant);
    if (instant == Instant::max()) return;
    state_->timer->async_wait([state = state_, instant, on_wake](std::error_code cancelled) {
        if (cancelled || state->released || state->alarm != instant) return;
        state->alarm = Instant::max();
        on_wake(std::chrono::steady_clock::now() - instant);
        state->turn();
    });
}

void Waiter::catch_stop_signals(std::function<void(int)> on_signal) {
    state_->signals.emplace(context(), SIGINT, SIGTERM);
    state_->signals->async_wait(
        [state = state_, on_signal = std::move(on_signal)](std::error_code cancelled, int signal) {
            if (cancelled || state->released) return;
            // A second signal ends the process, in case an activity never returns.
            state->signals.reset();
            on_signal(signal);
        });
}

void Waiter::run_one_handler() {
    if (context().run_one() == 0) context().restart();
}

void Waiter::poll_handlers() { context().poll(); }

}  // namespace rt::detail
