#pragma once

#include <devs/root_coordinator.hpp>
#include <rt/adapter.hpp>
#include <rt/executor_options.hpp>
#include <rt/statistics.hpp>

#include <exception>
#include <memory>

namespace rt {

namespace detail {
class Dispatcher;
class Inbox;
}  // namespace detail

/// Keeps a run from ending for want of input, until it is closed or destroyed. It may outlive the executor.
/// Several threads may send through one at once.
class OpenInput {
public:
    OpenInput() = default;
    OpenInput(OpenInput&& other) noexcept = default;
    OpenInput& operator=(OpenInput&& other) noexcept;
    ~OpenInput() { close(); }

    void close();

protected:
    bool send_value(devs::Port& port, devs::Value message) const;

private:
    friend Executor;
    explicit OpenInput(std::shared_ptr<detail::Inbox> inbox);

    std::shared_ptr<detail::Inbox> inbox_;
};

/// An open input with a port of its own.
template <class T>
class Sender : public OpenInput {
public:
    Sender(OpenInput input, devs::In<T>& port) : OpenInput{std::move(input)}, port_{&port} {}

    /// As `Executor::inject`.
    bool send(T message) const { return send_value(*port_, devs::Value::of<T>(std::move(message))); }

private:
    devs::Port* port_;
};

/// Drives a model's `RootCoordinator` against the wall clock. Choose one of the three classes below.
/// The first group of members is safe on any thread. The rest are for the thread that runs it, or for set-up.
class Executor {
public:
    Executor(const Executor&) = delete;
    Executor& operator=(const Executor&) = delete;
    ~Executor();

    /// Stamps a message with the wall clock and queues it for an input of the top model. Waits while the queue is
    /// full; on the executor's own thread, which cannot wait, it throws. False if the run has ended.
    template <class T>
    bool inject(devs::In<T>& port, std::type_identity_t<T> message) {
        return inject_value(port, devs::Value::of<T>(std::move(message)));
    }
    bool inject_value(devs::Port& port, devs::Value message);
    template <class T>
    [[nodiscard]] Sender<T> open(devs::In<T>& port) {
        check_input(port);
        return {open(), port};
    }
    [[nodiscard]] OpenInput open();
    /// Ends the run after the current instant.
    void stop();
    /// Ends the run once everything up to this moment has run, queued input included.
    void drain();
    /// Holds simulated time still. Input is queued meanwhile.
    void pause();
    void resume();
    void set_speed(double speed);

    /// Runs to the end on this thread. An exception from a model, an activity or an adapter is thrown from here,
    /// after the workers are joined and the adapters closed.
    void run();
    /// Begins the run and returns: it goes on as the context is run, or as `poll` is called. At the end `on_end`
    /// gets null or the error; without one, an error is thrown from the call that runs the context.
    void start(std::function<void(std::exception_ptr)> on_end = {});
    /// Does all that is due, without waiting. Starts the run if need be.
    void poll();
    bool ended() const;
    /// The signal that stopped the run, or 0.
    int stop_signal() const;

    /// Listeners run on the executor's thread, and must not block.
    template <class T, class Listener>
    void on_output(const devs::Out<T>& port, Listener listener) {
        on_output_slot(port,
                       [listener = std::move(listener)](devs::Slot message) mutable { listener(message.as<T>()); });
    }
    void on_output_slot(const devs::Port& port, std::function<void(devs::Slot)> listener);
    void on_output(std::function<void(const devs::Port&, devs::Slot)> listener);
    /// A message on this output that is older than `lifetime` by the wall clock is reported, and not passed on.
    void expire_after(const devs::Port& port, Duration lifetime);

    devs::Model& model() const;
    /// The simulated time.
    Time now() const;
    devs::Stamp stamp() const;
    const Statistics& statistics() const;
    Clock clock() const;
    /// When a simulated time is due, as the origin and the speed now stand.
    Instant deadline_of(Time time) const;
    /// The reverse.
    Time time_of(Instant instant) const;

    // For adapters.

    template <class A, class... Args>
    A& attach(Args&&... args) {
        return static_cast<A&>(adopt(std::make_unique<A>(std::forward<Args>(args)...)));
    }
    Adapter& adopt(std::unique_ptr<Adapter> adapter);
    asio::io_context& context();
    /// When this is false an adapter stops reading, until its `resume` is called. Each port has room of its own, so
    /// that a flood on one does not hold back another.
    bool has_room(const devs::Port& port);
    /// Queues input that arrived at `arrival`, which may lie in the past. Equal arrivals keep their order. Each
    /// whole KiB of `bytes` takes the room of a further input, so that large messages cannot fill the memory.
    void deliver(devs::Port& port, devs::Value message, Instant arrival, std::size_t bytes = 0);
    /// Queues input for the first step at a simulated time. These times do not decrease; one that has passed means now.
    void deliver_at(devs::Port& port, devs::Value message, Time time);
    /// In a listener: when the message that it has been given expires, or `Instant::max()`.
    Instant expiry_of(const devs::Port& port) const;
    /// An adapter's answer to `may_begin` or `may_end` has changed.
    void reconsider();
    /// The run's last simulated time. `end_by` brings it forward.
    Time until() const;
    void end_by(Time time);
    /// Another clock has reached this simulated time. If this one has not, it is set forward.
    void keep_up_with(Time time);
    /// Ends the run with this error.
    void fail(std::exception_ptr error);
    /// The error that ends the run, or null.
    std::exception_ptr failure() const;
    /// Wraps an Asio handler, so that what it throws ends this run, and so that it does nothing once the run has ended.
    template <class Handler>
    auto guard(Handler handler) {
        return [this, running = running(), handler = std::move(handler)](auto&&... args) mutable {
            if (running.expired()) return;
            try {
                handler(std::forward<decltype(args)>(args)...);
            } catch (...) {
                fail(std::current_exception());
            }
        };
    }

protected:
    struct Duties {
        bool periodic;
        bool reactive;
    };
    Executor(devs::Model& model, ExecutorOptions options, Duties duties);

private:
    void check_input(const devs::Port& port) const;
    std::weak_ptr<const void> running() const;

    std::unique_ptr<detail::Dispatcher> dispatcher_;
};

/// A timer: runs each scheduled event at its time. It refuses inputs and activities.
class PeriodicExecutor final : public Executor {
public:
    explicit PeriodicExecutor(devs::Model& model, ExecutorOptions options = {})
        : Executor{model, std::move(options), {.periodic = true, .reactive = false}} {}
};

/// An interrupt: runs each input and each activity's end as it comes. It refuses a positive, finite time advance.
class ReactiveExecutor final : public Executor {
public:
    explicit ReactiveExecutor(devs::Model& model, ExecutorOptions options = {})
        : Executor{model, std::move(options), {.periodic = false, .reactive = true}} {}
};

/// Both, on one thread and one root, so that scheduled events and inputs run in the order of their times.
class RealTimeExecutor final : public Executor {
public:
    explicit RealTimeExecutor(devs::Model& model, ExecutorOptions options = {})
        : Executor{model, std::move(options), {.periodic = true, .reactive = true}} {}
};

}  // namespace rt
