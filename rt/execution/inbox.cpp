#include <devs/error.hpp>
#include <rt/execution/inbox.hpp>

#include <fmt/format.h>

namespace rt::detail {

bool Inbox::post_input(devs::Port& port, devs::Value&& message) {
    std::unique_lock lock{mutex_};
    if (held_ >= capacity_ && !closed_) {
        if (std::this_thread::get_id() == executor_thread_) {
            throw devs::RunError{
                fmt::format("input \"{}\": the queue is full at {} messages, and the executor's own thread "
                            "cannot wait for room",
                            port.name(), capacity_)};
        }
        room_.wait(lock, [&] { return held_ < capacity_ || closed_; });
    }
    if (closed_) return false;
    ++held_;
    arrivals_.push_back({clock_.now(), {&port, std::move(message)}});
    announce();
    return true;
}

// No waiting for room: each component has at most one run in flight.
void Inbox::post_end_of(std::shared_ptr<Job> job) {
    const std::lock_guard lock{mutex_};
    ++held_;
    arrivals_.push_back({clock_.now(), {nullptr, devs::Value::of(std::move(job))}});
    announce();
}

void Inbox::post_order(Order order) {
    const std::lock_guard lock{mutex_};
    if (closed_) return;
    order.instant = clock_.now();
    orders_.push_back(order);
    announce();
}

void Inbox::request_stop() {
    const std::lock_guard lock{mutex_};
    stop_requested_ = true;
    announce();
}

void Inbox::close_input() {
    const std::lock_guard lock{mutex_};
    --open_inputs_;
    announce();
}

void Inbox::announce() {
    news_.store(true, std::memory_order_release);
    if (std::exchange(dozing_, false) && wake_) wake_();
}

void Inbox::adopt_thread() {
    const std::lock_guard lock{mutex_};
    executor_thread_ = std::this_thread::get_id();
}

void Inbox::take(std::vector<Arrival>& arrivals, std::vector<Order>& orders) {
    const std::lock_guard lock{mutex_};
    news_.store(false, std::memory_order_relaxed);
    dozing_ = false;
    if (arrivals.empty()) {
        arrivals.swap(arrivals_);
    } else {
        std::move(arrivals_.begin(), arrivals_.end(), std::back_inserter(arrivals));
        arrivals_.clear();
    }
    orders.swap(orders_);
}

void Inbox::release(std::size_t count) {
    {
        const std::lock_guard lock{mutex_};
        held_ -= count;
    }
    room_.notify_all();
}

bool Inbox::doze() {
    const std::lock_guard lock{mutex_};
    return dozing_ = !has_news();
}

void Inbox::close() {
    {
        const std::lock_guard lock{mutex_};
        closed_ = true;
    }
    room_.notify_all();
}

void Inbox::shut() {
    close();
    const std::lock_guard lock{mutex_};
    wake_ = nullptr;
}

}  // namespace rt::detail
