#pragma once

#include <rt/execution/inbox.hpp>

#include <algorithm>
#include <deque>

namespace rt::detail {

/// The input from adapters, earliest first. They may add it out of order: after a stall, each hands over a past of its
/// own.
class ArrivalQueue {
public:
    struct Item {
        Arrival arrival;
        std::size_t weight = 1;
        std::uint64_t number = 0;

        /// Reversed, so that the earliest is on top of the heap.
        bool operator<(const Item& other) const {
            return std::pair{other.arrival.instant, other.number} < std::pair{arrival.instant, number};
        }
    };

    std::size_t size() const { return heap_.size() + in_order_.size(); }
    /// `Instant::max()` if it is empty.
    Instant first_instant() const {
        return std::min(heap_.empty() ? Instant::max() : heap_.front().arrival.instant,
                        in_order_.empty() ? Instant::max() : in_order_.front().arrival.instant);
    }

    void push(Item item) {
        // A flood from one source would make the heap slow, and a trickle would make the deque allocate.
        constexpr std::size_t trickle = 32;
        item.number = count_++;
        if (in_order_.empty() ? heap_.size() >= trickle : item < in_order_.back())
            return in_order_.push_back(std::move(item));
        heap_.push_back(std::move(item));
        std::push_heap(heap_.begin(), heap_.end());
    }

    Item pop() {
        if (in_order_.empty() || (!heap_.empty() && in_order_.front() < heap_.front())) {
            std::pop_heap(heap_.begin(), heap_.end());
            Item first = std::move(heap_.back());
            heap_.pop_back();
            return first;
        }
        Item first = std::move(in_order_.front());
        in_order_.pop_front();
        return first;
    }

private:
    std::vector<Item> heap_;
    std::deque<Item> in_order_;
    std::uint64_t count_ = 0;
};

}  // namespace rt::detail
