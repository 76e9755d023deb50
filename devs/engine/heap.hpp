#pragma once

#include <devs/engine/scheduled.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace devs::detail {

/// An indexed 4-ary heap with the least key on top. Each node's `place` follows its entry.
template <class Key>
class Heap {
public:
    struct Entry {
        Key key;
        Scheduled* node;
    };

    bool empty() const { return size_ == 0; }
    std::size_t size() const { return size_; }
    const Entry& top() const { return entries_[0]; }
    std::span<const Entry> entries() const { return {entries_.data(), size_}; }
    bool contains(const Scheduled& node) const { return node.place < size_ && entries_[node.place].node == &node; }

    [[gnu::always_inline]] void push(Key key, Scheduled& node) {
        if (size_ == capacity_) [[unlikely]]
            grow();
        rise(size_++, {key, &node});
    }
    [[gnu::always_inline]] Scheduled& pop() {
        Scheduled& node = *entries_[0].node;
        node.place = Scheduled::nowhere;
        if (--size_ != 0) sink(0, entries_[size_]);
        return node;
    }
    void erase(Scheduled& node) {
        const std::uint32_t hole = node.place;
        node.place = Scheduled::nowhere;
        if (hole == --size_) return;
        const Entry last = entries_[size_];
        last.key < entries_[hole].key ? rise(hole, last) : sink(hole, last);
    }
    /// Leaves the nodes' places for the caller to set.
    void clear() { size_ = 0; }

private:
    static constexpr std::uint32_t arity = 4;

    [[gnu::noinline]] void grow() { entries_.resize(capacity_ = 2 * capacity_ + 2); }
    void put(std::uint32_t index, Entry entry) {
        entries_[index] = entry;
        entry.node->place = index;
    }
    [[gnu::always_inline]] void rise(std::uint32_t hole, Entry entry) {
        while (hole != 0 && entry.key < entries_[(hole - 1) / arity].key) {
            put(hole, entries_[(hole - 1) / arity]);
            hole = (hole - 1) / arity;
        }
        put(hole, entry);
    }
    [[gnu::noinline]] void sink(std::uint32_t hole, Entry entry) {
        for (std::uint32_t first = arity * hole + 1; first < size_; first = arity * hole + 1) {
            std::uint32_t least = first;
            for (std::uint32_t child = first + 1; child < std::min(first + arity, size_); ++child) {
                least = entries_[child].key < entries_[least].key ? child : least;
            }
            if (!(entries_[least].key < entry.key)) break;
            put(hole, entries_[least]);
            hole = least;
        }
        put(hole, entry);
    }

    std::vector<Entry> entries_;
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = 0;
};

}  // namespace devs::detail
