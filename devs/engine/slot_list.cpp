#include <devs/engine/slot_list.hpp>

#include <algorithm>

namespace devs::detail {

void SlotList::grow() {
    const std::uint32_t larger = std::max(4U, 2 * capacity);
    auto* moved = new Slot[larger];
    std::copy_n(data, size, moved);
    if (data != &first) delete[] data;
    data = moved;
    capacity = larger;
}

}  // namespace devs::detail
