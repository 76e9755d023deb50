#include <devs/engine/slot_list.hpp>

#include <algorithm>

namespace devs::detail {

[[gnu::noinline]] void SlotList::grow_and_push(Slot slot) {
    const std::uint32_t larger = 2 * capacity + 1;
    auto* moved = new Slot[larger];
    std::copy_n(data, size, moved);
    if (data != &first) delete[] data;
    data = moved;
    capacity = larger;
    data[size++] = slot;
}

}  // namespace devs::detail
