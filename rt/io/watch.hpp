#pragma once

#include <rt/executor.hpp>

namespace rt {

/// Has a function called on the executor's thread when a descriptor is ready. It does not own the descriptor, which
/// it makes non-blocking. No call comes after it is destroyed, which the function itself may do.
class Watch {
public:
    Watch(Executor& executor, int descriptor, std::function<void()> on_readable, std::function<void()> on_writable);
    Watch(const Watch&) = delete;
    ~Watch();

    // Each asks for one call; asking again before it comes does nothing.
    void await_readable();
    void await_writable();

private:
    struct State;
    std::shared_ptr<State> state_;
};

/// The same for a delay, which is on the steady clock whatever the executor's clock and speed.
class Alarm {
public:
    Alarm(Executor& executor, Duration delay, std::function<void()> on_ring);
    Alarm(const Alarm&) = delete;
    ~Alarm();

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace rt
