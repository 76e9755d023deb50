#pragma once

#include <devs/engine/heap.hpp>

#include <array>
#include <bit>
#include <memory>

namespace devs::detail {

/// Orders nodes by their `next` time. A few live in a heap. Many live in a radix wheel, which sorts by the digits
/// of the time instead of comparing, at a constant cost for each event; the heap then holds only the earliest.
class EventList {
public:
    /// `now` is at most the time of this node, of those held, and of all that will be inserted.
    void insert(Scheduled& node, Time now) {
        if (node.next >= horizon_) return wheel_->insert(node);
        near_.push(node.next, node);
        if (near_.size() > heap_limit && horizon_ == never) [[unlikely]]
            start_wheel(now);
    }
    void erase(Scheduled& node) { node.place < Scheduled::first_bucket ? near_.erase(node) : wheel_->erase(node); }

    Time next_time() {
        if (near_.empty() && (horizon_ == never || !refill())) return never;
        return near_.top().key;
    }
    /// Whether a node is due at `now`. `next_time()` has been called since the last erasure or earlier instant.
    bool has_due(Time now) const { return !near_.empty() && near_.top().key == now; }
    Scheduled& pop() { return near_.pop(); }

private:
    static constexpr std::size_t heap_limit = 16;

    /// A node lies on the level of the highest digit in which its time differs from `base`, in that digit's bucket.
    struct Wheel {
        static constexpr unsigned digit_bits = 6;
        static constexpr unsigned radix = 1U << digit_bits;
        static constexpr unsigned levels = (64 + digit_bits - 1) / digit_bits;

        struct Bucket {
            Scheduled* first = nullptr;
            Time least = never;  ///< No node here is earlier.
        };

        void insert(Scheduled& node) {
            const auto time = static_cast<std::uint64_t>(node.next.time_since_epoch().count());
            const auto level = static_cast<unsigned>(63 - std::countl_zero((time ^ base) | 1)) / digit_bits;
            const auto digit = static_cast<unsigned>(time >> (level * digit_bits)) % radix;
            Bucket& bucket = buckets[level * radix + digit];
            node.place = Scheduled::first_bucket + level * radix + digit;
            node.following = bucket.first;
            node.link = &bucket.first;
            (bucket.first ? bucket.first : &sentinel)->link = &node.following;
            bucket.first = &node;
            bucket.least = std::min(bucket.least, node.next);
            used_digits[level] |= std::uint64_t{1} << digit;
            used_levels |= 1U << level;
        }
        void erase(Scheduled& node) {
            *node.link = node.following;
            if (node.following) node.following->link = node.link;
            const unsigned index = node.place - Scheduled::first_bucket;
            node.place = Scheduled::nowhere;
            if (!buckets[index].first) empty_bucket(index / radix, index % radix);
        }
        void empty_bucket(unsigned level, unsigned digit) {
            buckets[level * radix + digit] = {};
            used_digits[level] &= ~(std::uint64_t{1} << digit);
            used_levels &= ~(static_cast<unsigned>(used_digits[level] == 0) << level);
        }

        std::uint64_t base = 0;
        unsigned used_levels = 0;
        std::array<std::uint64_t, levels> used_digits{};
        Scheduled sentinel;  ///< Takes the write for an empty bucket, which spares a branch that cannot be predicted.
        std::array<Bucket, std::size_t{levels} * radix> buckets;
    };

    void start_wheel(Time now);
    bool refill();

    Heap<Time> near_;
    Time horizon_ = never;  // The heap has the nodes before this time, and the wheel the rest.
    std::unique_ptr<Wheel> wheel_;
};

}  // namespace devs::detail
