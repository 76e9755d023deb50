#pragma once

#include <devs/engine/heap.hpp>
#include <devs/engine/wheel.hpp>

#include <memory>

namespace devs::detail {

/// Orders nodes by their `next` time. A few live in a heap. Many live in a radix wheel, which sorts by the digits
/// of the time instead of comparing, at a constant cost for each event; the heap then holds only the earliest.
class EventList {
public:
    explicit EventList(Wheel::Prefetch prefetch = nullptr) : prefetch_{prefetch} {}

    /// `now` is at most the time of this node, of those held, and of all that will be inserted.
    [[gnu::always_inline]] void insert(Scheduled& node, Time now) {
        if (node.next >= horizon_) return insert_far(node);
        near_.push(node.next, node);
        if (near_.size() > heap_limit && horizon_ == never) [[unlikely]]
            start_wheel(now);
    }
    void erase(Scheduled& node) { node.place < Scheduled::in_wheel ? near_.erase(node) : wheel_->erase(node); }

    [[gnu::always_inline]] Time next_time() {
        if (near_.empty() && (horizon_ == never || !refill())) return never;
        return near_.top().key;
    }
    /// Whether a node is due at `now`. `next_time()` has been called since the last erasure or earlier instant.
    bool has_due(Time now) const { return !near_.empty() && near_.top().key == now; }
    [[gnu::always_inline]] Scheduled& pop() { return near_.pop(); }

private:
    static constexpr std::size_t heap_limit = 16;

    void insert_far(Scheduled& node);
    void start_wheel(Time now);
    bool refill();

    Heap<Time> near_;
    Time horizon_ = never;  // The heap has the nodes before this time, and the wheel the rest.
    std::unique_ptr<Wheel> wheel_;
    Wheel::Prefetch prefetch_;
};

}  // namespace devs::detail
