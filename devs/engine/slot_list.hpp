#pragma once

#include <devs/message.hpp>

#include <cstdint>

namespace devs::detail {

/// A vector whose first element lies inside it: most bags hold one message, and most ports have one coupling.
struct SlotList {
    Slot* data = &first;
    std::uint32_t size = 0;
    std::uint32_t capacity = 1;
    Slot first;

    SlotList() = default;
    SlotList(const SlotList&) = delete;
    SlotList& operator=(const SlotList&) = delete;
    ~SlotList() {
        if (data != &first) delete[] data;
    }

    void push_back(Slot slot) {
        if (size == capacity) [[unlikely]]
            return grow_and_push(slot);
        data[size++] = slot;
    }
    void grow_and_push(Slot slot);
};

}  // namespace devs::detail
