#pragma once

#include <functional>

namespace rt {

class Executor;

/// Connects top-level ports to the outside. Every call comes on the executor's thread, and none may block.
class Adapter {
public:
    virtual ~Adapter() = default;

    /// Begins to read and write, on `executor.context()`. Handlers go through `Executor::guard`.
    virtual void start(Executor& executor) = 0;
    /// While an adapter says no, the clock does not start and no step runs. See `Executor::reconsider`.
    virtual bool may_begin() { return true; }
    /// The run has reached its last time, or has nothing left to do. While an adapter says no, it goes on taking
    /// input up to that time. `stop` and `drain` do not ask.
    virtual bool may_end() { return true; }
    /// The steps of an instant have run: the time to write what their outputs have gathered.
    virtual void after_instant() {}
    /// Hands over the input that has already arrived. It is called before each scheduled event runs, so that input
    /// which came in time counts even after a stall.
    virtual void poll() {}
    /// A port for which `has_room` was false has room again.
    virtual void resume() {}
    /// Stops reading, writes the output that it has accepted (within a bounded time) and calls `done`. No handler of
    /// the adapter's may do any work after that.
    virtual void close(std::function<void()> done) = 0;
};

}  // namespace rt
