#pragma once

#include <devs/error.hpp>
#include <devs/time.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace devs::standard {

/// How many values one component may hold unless it is given a capacity. More end the run, before the memory does.
inline constexpr std::size_t max_held = 10'000'000;

inline void check_room(std::size_t held) {
    if (held < max_held) return;
    throw Error{"it holds " + std::to_string(held) + " values, which is the limit: they arrive faster than they leave"};
}

/// A double-ended queue in a ring. Unlike `std::deque`, it allocates nothing while empty or in a steady state.
template <class T>
class Line {
public:
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const T& front() const { return *ring_[head_]; }               // NOLINT(bugprone-unchecked-optional-access)
    const T& back() const { return *ring_[position(size_ - 1)]; }  // NOLINT(bugprone-unchecked-optional-access)

    void push(T item) {
        if (size_ == ring_.size()) grow();
        ring_[position(size_++)].emplace(std::move(item));
    }
    T take_front() {
        --size_;
        return take(std::exchange(head_, position(1)));
    }
    T take_back() { return take(position(--size_)); }

private:
    std::size_t position(std::size_t index) const { return (head_ + index) & (ring_.size() - 1); }
    T take(std::size_t at) {
        T item = std::move(*ring_[at]);  // NOLINT(bugprone-unchecked-optional-access)
        ring_[at].reset();
        return item;
    }
    void grow() {
        std::vector<std::optional<T>> larger(std::max<std::size_t>(1, 2 * size_));
        for (std::size_t index = 0; index < size_; ++index) larger[index].emplace(take(position(index)));
        ring_ = std::move(larger);
        head_ = 0;
    }

    std::vector<std::optional<T>> ring_;  // Its size is a power of two.
    std::size_t head_ = 0;
    std::size_t size_ = 0;
};

/// Gives items back by their time, and those of one time in the order that they came.
template <class T>
class Timetable {
public:
    std::size_t size() const { return in_order_.size() + overtakers_.size(); }
    Time next() const {
        return size() == 0 ? never : overtaker_first() ? overtakers_.front().due : in_order_.front().due;
    }

    void add(Time due, T item) {
        if (in_order_.empty() || in_order_.back().due <= due) return in_order_.push({due, added_++, std::move(item)});
        overtakers_.push_back({due, added_++, std::move(item)});
        std::push_heap(overtakers_.begin(), overtakers_.end(), after);
    }
    T take_next() {
        if (!overtaker_first()) return in_order_.take_front().item;
        std::pop_heap(overtakers_.begin(), overtakers_.end(), after);
        T item = std::move(overtakers_.back().item);
        overtakers_.pop_back();
        return item;
    }

private:
    struct Entry {
        Time due;
        std::uint64_t serial;
        T item;
    };

    static bool after(const Entry& a, const Entry& b) { return a.due != b.due ? a.due > b.due : a.serial > b.serial; }
    bool overtaker_first() const {
        return !overtakers_.empty() && (in_order_.empty() || after(in_order_.front(), overtakers_.front()));
    }

    Line<Entry> in_order_;  // With a fixed time, all are here.
    std::vector<Entry> overtakers_;
    std::uint64_t added_ = 0;
};

}  // namespace devs::standard
