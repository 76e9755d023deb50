#pragma once

#include <devs/engine/scheduled.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

namespace devs::detail {

/// A radix queue. A node lies on the level of the highest digit in which its time differs from the base, in that
/// digit's bucket. The buckets' lists run through one dense array, so that sorting touches no model's memory.
class Wheel {
public:
    /// It is empty, and will get no time before `base`.
    void restart(Time base) { base_ = base; }

    void insert(Scheduled& node) {
        if (free_ == none) [[unlikely]]
            grow();
        const std::uint32_t index = std::exchange(free_, entries_[free_].following);
        entries_[index].time = node.next;
        entries_[index].node = &node;
        node.place = Scheduled::in_wheel + index;
        link(index);
    }

    void erase(Scheduled& node) {
        const std::uint32_t index = std::exchange(node.place, Scheduled::nowhere) - Scheduled::in_wheel;
        const Entry& entry = entries_[index];
        entries_[entry.following].previous = entry.previous;
        if (entry.previous != none) {
            entries_[entry.previous].following = entry.following;
        } else if (const unsigned bucket = bucket_of(entry.time); (buckets_[bucket].first = entry.following) == none) {
            take_bucket(bucket);
        }
        release(index);
    }

    /// Takes out the earliest nodes, which share one time, and passes each to `take`. False if it is empty.
    template <class Take>
    bool take_earliest(Take take) {
        for (bool taken = false; used_levels_ != 0;) {
            const auto level = static_cast<unsigned>(std::countr_zero(used_levels_));
            const Bucket earliest =
                take_bucket(level * radix + static_cast<unsigned>(std::countr_zero(used_digits_[level])));
            // With the base inside this bucket, its other nodes fall to lower levels and no other bucket changes.
            base_ = earliest.least;
            // The nodes of a short bucket are about to run, and among many their memory is far away.
            int prefetches = entries_.size() > cached_nodes ? most_prefetches : 0;
            for (std::uint32_t index = earliest.first; index != none;) {
                const Entry entry = entries_[index];
                if (prefetches > 0) {
                    --prefetches;
                    prefetch_model_of(entry.node);
                }
                if (entry.time == earliest.least) {
                    release(index);
                    take(entry.time, *entry.node);
                    taken = true;
                } else {
                    link(index);
                }
                index = entry.following;
            }
            if (taken) return true;
        }
        return false;
    }

private:
    static constexpr unsigned digit_bits = 6;
    static constexpr unsigned radix = 1U << digit_bits;
    static constexpr unsigned levels = (64 + digit_bits - 1) / digit_bits;
    /// Entry 0 ends the lists and takes the writes meant for it, which spares a branch that cannot be predicted.
    static constexpr std::uint32_t none = 0;

    static constexpr std::size_t cached_nodes = 8192;
    static constexpr int most_prefetches = 256;

    struct Entry {
        Time time;
        Scheduled* node = nullptr;
        std::uint32_t following = none;
        std::uint32_t previous = none;
    };
    struct Bucket {
        std::uint32_t first = none;
        Time least = never;  ///< No node here is earlier.
    };

    unsigned bucket_of(Time time) const {
        const auto digits = static_cast<std::uint64_t>(time.time_since_epoch().count());
        const auto differing = digits ^ static_cast<std::uint64_t>(base_.time_since_epoch().count());
        const auto level = static_cast<unsigned>(63 - std::countl_zero(differing | 1)) / digit_bits;
        return level * radix + static_cast<unsigned>(digits >> (level * digit_bits)) % radix;
    }
    void link(std::uint32_t index) {
        Entry& entry = entries_[index];
        const unsigned number = bucket_of(entry.time);
        Bucket& bucket = buckets_[number];
        entries_[bucket.first].previous = index;
        entry.following = std::exchange(bucket.first, index);
        entry.previous = none;
        bucket.least = std::min(bucket.least, entry.time);
        used_digits_[number / radix] |= std::uint64_t{1} << (number % radix);
        used_levels_ |= 1U << (number / radix);
    }
    Bucket take_bucket(unsigned number) {
        used_digits_[number / radix] &= ~(std::uint64_t{1} << (number % radix));
        used_levels_ &= ~(static_cast<unsigned>(used_digits_[number / radix] == 0) << (number / radix));
        return std::exchange(buckets_[number], {});
    }
    void release(std::uint32_t index) { entries_[index].following = std::exchange(free_, index); }

    [[gnu::noinline]] void grow() {
        free_ = static_cast<std::uint32_t>(entries_.size());
        entries_.emplace_back();
    }

    Time base_;
    unsigned used_levels_ = 0;
    std::uint32_t free_ = none;
    std::vector<Entry> entries_{Entry{}};
    std::array<std::uint64_t, levels> used_digits_{};
    std::array<Bucket, std::size_t{levels} * radix> buckets_;
};

}  // namespace devs::detail
