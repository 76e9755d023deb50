#include <rt/execution/worker_pool.hpp>

namespace rt::detail {

void WorkerPool::submit(std::shared_ptr<Job> job) {
    std::unique_lock lock{mutex_};
    if (!idle_.empty()) {
        Worker& worker = *idle_.back();
        idle_.pop_back();
        worker.job = std::move(job);
        lock.unlock();
        worker.wake.notify_one();
    } else if (workers_.size() >= limit_) {
        overflow_.push_back(std::move(job));
    } else {
        lock.unlock();
        auto worker = std::make_unique<Worker>();
        worker->job = std::move(job);
        worker->thread = std::thread{[this, &self = *worker] { serve(self); }};
        workers_.push_back(std::move(worker));
    }
}

void WorkerPool::serve(Worker& worker) {
    prepare_();
    std::unique_lock lock{mutex_};
    while (worker.job) {
        std::shared_ptr<Job> job = std::move(worker.job);
        lock.unlock();
        job->run_timed();
        // Idle before the end is known, or the job that the end starts would get a new thread.
        lock.lock();
        if (overflow_.empty()) {
            idle_.push_back(&worker);
        } else {
            worker.job = std::move(overflow_.front());
            overflow_.pop_front();
        }
        lock.unlock();
        inbox_.post_end_of(std::move(job));
        lock.lock();
        worker.wake.wait(lock, [&] { return worker.job || joining_; });
    }
}

void WorkerPool::join() {
    {
        const std::lock_guard lock{mutex_};
        joining_ = true;
    }
    for (const auto& worker : workers_) {
        worker->wake.notify_one();
        if (worker->thread.joinable()) worker->thread.join();
    }
}

}  // namespace rt::detail
