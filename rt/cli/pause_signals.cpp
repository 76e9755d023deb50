#include <rt/cli/pause_signals.hpp>

#include <asio/io_context.hpp>
#include <asio/signal_set.hpp>

#include <iostream>

namespace rt::cli {
namespace {

class PauseSignals final : public Adapter {
public:
    explicit PauseSignals(Executor& executor) : signals_{executor.context(), SIGUSR1, SIGUSR2} {}

    void start(Executor& executor) override {
        signals_.async_wait(executor.guard([this, &executor](std::error_code cancelled, int signal) {
            if (cancelled) return;
            signal == SIGUSR1 ? executor.pause() : executor.resume();
            std::cerr << (signal == SIGUSR1 ? "paused; SIGUSR2 resumes\n" : "resumed\n");
            start(executor);
        }));
    }
    void close(std::function<void()> done) override {
        signals_.cancel();
        done();
    }

private:
    asio::signal_set signals_;
};

}  // namespace

void pause_on_signals(Executor& executor) { executor.attach<PauseSignals>(executor); }

}  // namespace rt::cli
