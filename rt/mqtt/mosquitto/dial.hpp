#pragma once

#include <rt/mqtt/mosquitto/connection.hpp>
#include <rt/platform/thread.hpp>

#include <future>
#include <thread>

namespace rt::mqtt::detail {

/// One attempt to connect. It has a thread of its own, as a look-up, a TCP connection and a TLS handshake take long.
class Dial {
public:
    Dial(const Broker& broker, const platform::ThreadSettings& thread_settings) {
        std::packaged_task<std::unique_ptr<Connection>()> task{[broker, thread_settings, abandoned = abandoned_] {
            thread_settings.apply();
            return std::make_unique<Connection>(broker, *abandoned);
        }};
        result_ = task.get_future();
        thread_ = std::thread{std::move(task)};
    }
    /// A look-up or a TCP connection cannot be interrupted, so a thread that is still in one is left to end alone.
    ~Dial() { over() ? thread_.join() : thread_.detach(); }

    bool over(Duration wait = {}) const {
        return !result_.valid() || result_.wait_for(wait) == std::future_status::ready;
    }
    bool overdue() const { return std::chrono::steady_clock::now() > deadline_; }
    void abandon() { *abandoned_ = true; }
    /// Once it is over. Throws what `Connection` does.
    std::unique_ptr<Connection> take() { return result_.get(); }

private:
    Instant deadline_ = std::chrono::steady_clock::now() + std::chrono::seconds{5};
    std::shared_ptr<std::atomic<bool>> abandoned_ = std::make_shared<std::atomic<bool>>(false);
    std::future<std::unique_ptr<Connection>> result_;
    std::thread thread_;
};

}  // namespace rt::mqtt::detail
