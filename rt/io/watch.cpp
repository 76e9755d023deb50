#include <rt/io/watch.hpp>

#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>

namespace rt {

struct Watch::State : std::enable_shared_from_this<State> {
    struct Side {
        asio::posix::stream_descriptor::wait_type wait;
        std::function<void()> on_ready;
        bool awaited = false;
    };

    State(Executor& owner, int number) : executor{owner}, descriptor{owner.context(), number} {}

    // Waiting takes a system call. Posting it lets the step for what was just read go first.
    void await(Side& side) {
        if (std::exchange(side.awaited, true)) return;
        asio::post(executor.context(), [self = shared_from_this(), &side] {
            if (!self->descriptor.is_open()) return;
            self->descriptor.async_wait(side.wait, self->executor.guard([self, &side](std::error_code) {
                side.awaited = false;
                if (self->descriptor.is_open()) side.on_ready();
            }));
        });
    }

    Executor& executor;
    asio::posix::stream_descriptor descriptor;
    Side reading{asio::posix::stream_descriptor::wait_read};
    Side writing{asio::posix::stream_descriptor::wait_write};
};

Watch::Watch(Executor& executor, int descriptor, std::function<void()> on_readable, std::function<void()> on_writable)
    : state_{std::make_shared<State>(executor, descriptor)} {
    state_->reading.on_ready = std::move(on_readable);
    state_->writing.on_ready = std::move(on_writable);
}

Watch::~Watch() { state_->descriptor.release(); }

void Watch::await_readable() { state_->await(state_->reading); }
void Watch::await_writable() { state_->await(state_->writing); }

struct Alarm::State {
    asio::steady_timer timer;
    bool wanted = true;
};

Alarm::Alarm(Executor& executor, Duration delay, std::function<void()> on_ring)
    : state_{new State{asio::steady_timer{executor.context(), delay}}} {
    state_->timer.async_wait(executor.guard([state = state_, on_ring = std::move(on_ring)](std::error_code) {
        if (state->wanted) on_ring();
    }));
}

Alarm::~Alarm() {
    state_->wanted = false;
    state_->timer.cancel();
}

}  // namespace rt
