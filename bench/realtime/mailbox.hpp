#pragma once

#include <condition_variable>
#include <mutex>
#include <vector>

namespace bench {

/// The baselines' way from thread to thread: a mutex and a condition variable. Any thread may post, and one takes.
class Mailbox {
public:
    void post(int message) {
        {
            const std::lock_guard lock{mutex_};
            waiting_.push_back(message);
        }
        filled_.notify_one();
    }

    /// Sleeps between messages.
    template <class Handler>
    void take(std::int64_t count, Handler handle) {
        for (; count > 0; count -= std::ssize(taken_)) {
            taken_.clear();
            {
                std::unique_lock lock{mutex_};
                filled_.wait(lock, [this] { return !waiting_.empty(); });
                taken_.swap(waiting_);
            }
            for (const int message : taken_) handle(message);
        }
    }

private:
    std::mutex mutex_;
    std::condition_variable filled_;
    std::vector<int> waiting_;
    std::vector<int> taken_;
};

}  // namespace bench
