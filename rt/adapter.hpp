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
