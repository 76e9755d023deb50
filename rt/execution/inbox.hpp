#pragma once

#include <devs/port.hpp>
#include <rt/clock.hpp>
#include <rt/job.hpp>

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace rt::detail {

/// A message for a port or, with no port, a `std::shared_ptr<Job>` that has ended.
struct Event {
    devs::Port* port = nullptr;
    devs::Value payload;
};

struct Arrival {
    Instant instant;
    Event event;
};

struct Order {
    enum Kind : std::uint8_t { drain, pause, resume, set_speed } kind;
    double speed = 0;
    Instant instant{};
};

/// All that other threads hand to an executor. Each item is stamped and queued under one lock, so the stamps rise.
class Inbox {
public:
    /// `wake` has the executor look at its inbox soon. It is called with the lock held, so never after `shut`.
    Inbox(Clock clock, std::size_t capacity, std::function<void()> wake)
        : clock_{clock}, capacity_{capacity}, wake_{std::move(wake)} {}

    // For any thread.
    bool post_input(devs::Port& port, devs::Value&& message);
    void post_end_of(std::shared_ptr<Job> job);
    void post_order(Order order);
    void request_stop();
    void open_input() { ++open_inputs_; }
    void close_input();

    // For the executor's thread.
    void adopt_thread();
    /// Something has changed since the last `take`. It costs one load, so a spinning executor can watch it.
    bool has_news() const { return news_.load(std::memory_order_acquire); }
    bool stop_requested() const { return stop_requested_.load(std::memory_order_relaxed); }
    /// No input is open, and all that was sent has been taken. In this order, as a sender sends and then closes.
    /// Ask after `take`, which uses up the news of a closing.
    bool is_spent() const { return open_inputs_ == 0 && !has_news(); }
    /// Appends what has come.
    void take(std::vector<Arrival>& arrivals, std::vector<Order>& orders);
    /// That many items that were taken have now run, and no longer count against the capacity.
    void release(std::size_t count);
    /// Has the next news call `wake`. False if there is news already.
    bool doze();
    /// Refuses further input, and sends away those who wait for room.
    void close();
    /// The executor is gone.
    void shut();

private:
    void announce();

    std::mutex mutex_;
    std::atomic<bool> news_ = false;
    bool dozing_ = false;
    bool closed_ = false;
    std::size_t held_ = 0;
    std::vector<Arrival> arrivals_;
    std::vector<Order> orders_;
    Clock clock_;
    std::size_t capacity_;
    std::function<void()> wake_;
    std::condition_variable room_;
    std::thread::id executor_thread_ = std::this_thread::get_id();
    std::atomic<bool> stop_requested_ = false;
    std::atomic<std::size_t> open_inputs_ = 0;
};

}  // namespace rt::detail
