#pragma once

#include <rt/execution/inbox.hpp>

#include <deque>

namespace rt::detail {

/// Runs jobs on threads, and posts each one's end to the inbox. Its members are for the executor's thread.
/// Unlike `asio::thread_pool` it grows when every worker is busy, so that one long job holds up no other.
class WorkerPool {
public:
    /// `prepare` runs first on each new thread.
    WorkerPool(Inbox& inbox, std::size_t limit, std::function<void()> prepare)
        : inbox_{inbox}, limit_{limit}, prepare_{std::move(prepare)} {}
    ~WorkerPool() { join(); }

    void submit(std::shared_ptr<Job> job);
    /// Waits for the jobs that were submitted.
    void join();
    std::size_t size() const { return workers_.size(); }

private:
    struct Worker {
        std::condition_variable wake;
        std::shared_ptr<Job> job;
        std::thread thread;
    };

    void serve(Worker& worker);

    Inbox& inbox_;
    std::size_t limit_;
    std::function<void()> prepare_;
    std::vector<std::unique_ptr<Worker>> workers_;

    std::mutex mutex_;
    std::vector<Worker*> idle_;  // The last to finish goes first: its caches are warm.
    std::deque<std::shared_ptr<Job>> overflow_;
    bool joining_ = false;
};

}  // namespace rt::detail
