#pragma once

#include <devs/engine/scheduled.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace devs::detail {

inline void prefetch(const void* address) {
    __builtin_prefetch(address);
    asm volatile("");  // Or g++ drops a function that does nothing else.
}

/// A radix queue. A node lies on the level of the highest digit in which its time differs from the base, in that
/// digit's bucket. The buckets' lists run through one dense array, so that sorting touches no model's memory.
class Wheel {
public:
    /// Asks for the memory that some nodes will need when they run.
    using Prefetch = void (*)(std::span<Scheduled* const> nodes);

    explicit Wheel(Prefetch prefetch) : prefetch_{prefetch} {}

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
        for (bool taken = false; used_words_ != 0;) {
            const auto word = static_cast<unsigned>(std::countr_zero(used_words_));
            const Bucket earliest =
                take_bucket(word * word_bits + static_cast<unsigned>(std::countr_zero(used_buckets_[word])));
            // With the base inside this bucket, its other nodes fall to lower levels and no other bucket changes.
            base_ = earliest.least;
            if (lookahead_ && base_ > lookahead_->announced_until) [[unlikely]]
                announce(earliest);
            for (std::uint32_t index = earliest.first; index != none;) {
                const Entry& entry = entries_[index];
                const std::uint32_t following = entry.following;
                prefetch(&entries_[entry.ahead]);
                if (entry.time == earliest.least) {
                    if (!taken) prefetch_model_of(entry.node);
                    release(index);
                    take(entry.time, *entry.node);
                    taken = true;
                } else {
                    link(index);
                }
                index = following;
            }
            if (taken) return true;
        }
        return false;
    }

private:
    static constexpr unsigned digit_bits = 8;
    static constexpr unsigned radix = 1U << digit_bits;
    static constexpr unsigned bucket_count = 64 / digit_bits * radix;
    static constexpr unsigned word_bits = 64;
    /// Entry 0 ends the lists and takes the writes meant for it, which spares a branch that cannot be predicted.
    static constexpr std::uint32_t none = 0;

    /// With more nodes than this, the entries and the models no longer stay in the processor's cache.
    static constexpr std::size_t cached_nodes = 8192;
    static constexpr std::size_t most_announced = 1024;

    struct Entry {
        Time time;
        Scheduled* node = nullptr;
        std::uint32_t following = none;
        std::uint32_t previous = none;
        std::uint32_t ahead = none;  ///< Probably some way down the same list.
    };
    struct Bucket {
        std::uint32_t first = none;
        std::uint32_t links = 0;  ///< Counted only with a `Lookahead`.
        Time least = never;       ///< No node here is earlier.
    };
    /// What a large wheel needs in order to wait for many pieces of memory at once, and not for one after another.
    struct Lookahead {
        static constexpr std::uint32_t distance = 8;

        std::array<std::array<std::uint32_t, distance>, bucket_count> latest_links{};
        std::array<Scheduled*, most_announced> upcoming{};
        Time announced_until = Time::min();
    };

    unsigned bucket_of(Time time) const {
        const auto digits = static_cast<std::uint64_t>(time.time_since_epoch().count());
        const auto differing = digits ^ static_cast<std::uint64_t>(base_.time_since_epoch().count());
        const auto level = static_cast<unsigned>(63 - std::countl_zero(differing | 1)) / digit_bits;
        return level * radix + static_cast<unsigned>(digits >> (level * digit_bits)) % radix;
    }
    [[gnu::always_inline]] void link(std::uint32_t index) {
        Entry& entry = entries_[index];
        const unsigned number = bucket_of(entry.time);
        Bucket& bucket = buckets_[number];
        entries_[bucket.first].previous = index;
        entry.following = std::exchange(bucket.first, index);
        entry.previous = none;
        bucket.least = std::min(bucket.least, entry.time);
        used_buckets_[number / word_bits] |= std::uint64_t{1} << (number % word_bits);
        used_words_ |= 1U << (number / word_bits);
        if (lookahead_) [[unlikely]]
            entry.ahead = std::exchange(lookahead_->latest_links[number][bucket.links++ % Lookahead::distance], index);
    }
    Bucket take_bucket(unsigned number) {
        std::uint64_t& word = used_buckets_[number / word_bits];
        word &= ~(std::uint64_t{1} << (number % word_bits));
        used_words_ &= ~(static_cast<unsigned>(word == 0) << (number / word_bits));
        return std::exchange(buckets_[number], {});
    }
    void release(std::uint32_t index) { entries_[index].following = std::exchange(free_, index); }

    [[gnu::noinline]] void grow() {
        free_ = static_cast<std::uint32_t>(entries_.size());
        entries_.emplace_back();
        if (entries_.size() == cached_nodes) lookahead_ = std::make_unique<Lookahead>();
    }
    /// The nodes of a short bucket are about to run.
    [[gnu::noinline]] void announce(const Bucket& bucket) {
        if (!prefetch_ || bucket.links > most_announced) return;
        std::size_t count = 0;
        for (std::uint32_t index = bucket.first; index != none && count < most_announced;
             index = entries_[index].following) {
            prefetch(&entries_[entries_[index].ahead]);
            lookahead_->upcoming[count++] = entries_[index].node;
            lookahead_->announced_until = std::max(lookahead_->announced_until, entries_[index].time);
        }
        prefetch_({lookahead_->upcoming.data(), count});
    }

    Time base_;
    unsigned used_words_ = 0;
    std::uint32_t free_ = none;
    std::vector<Entry> entries_{Entry{}};
    Prefetch prefetch_;
    std::unique_ptr<Lookahead> lookahead_;
    std::array<std::uint64_t, bucket_count / word_bits> used_buckets_{};
    std::array<Bucket, bucket_count> buckets_;
};

}  // namespace devs::detail
