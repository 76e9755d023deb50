#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <type_traits>

namespace soccer {

/// Up to `Capacity` plain values, stored in place: making or copying one never allocates, and touches only the values
/// that it holds.
template <class T, std::size_t Capacity>
class BoundedList {
    static_assert(std::is_trivially_destructible_v<T>);

public:
    using value_type = T;

    BoundedList() {}
    BoundedList(std::initializer_list<T> values) {
        for (const T& value : values) push_back(value);
    }
    BoundedList(const BoundedList& other) noexcept { *this = other; }
    BoundedList& operator=(const BoundedList& other) noexcept {
        if (this == &other) return *this;
        size_ = other.size_;
        std::uninitialized_copy(other.begin(), other.end(), items_);
        return *this;
    }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    bool full() const { return size_ == Capacity; }
    T* begin() { return items_; }
    T* end() { return items_ + size_; }
    const T* begin() const { return items_; }
    const T* end() const { return items_ + size_; }
    T& operator[](std::size_t index) { return items_[index]; }
    const T& operator[](std::size_t index) const { return items_[index]; }

    /// Throws std::length_error when full.
    T& push_back(const T& value) {
        if (full()) throw std::length_error{"a BoundedList is full"};
        return *std::construct_at(items_ + size_++, value);
    }
    /// Keeps the order of the others.
    template <class Predicate>
    void erase_if(Predicate unwanted) {
        std::size_t kept = 0;
        for (const T& item : *this) {
            if (!unwanted(item)) items_[kept++] = item;
        }
        size_ = kept;
    }
    void clear() { size_ = 0; }

private:
    std::size_t size_ = 0;
    union {
        T items_[Capacity];
    };
};

}  // namespace soccer
