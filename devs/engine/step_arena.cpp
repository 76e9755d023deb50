#include <devs/engine/step_arena.hpp>

#include <algorithm>

namespace devs::detail {

void* StepArena::reserve(const MessageType& type) {
    while (!std::align(type.alignment, type.size, free_, room_)) {
        if (blocks_in_use_ == blocks_.size()) {
            constexpr std::size_t first_block = 4096;
            blocks_.emplace_back(
                std::max(blocks_.empty() ? first_block : 2 * blocks_.back().size(), type.size + type.alignment));
        }
        std::vector<std::byte>& block = blocks_[blocks_in_use_++];
        free_ = block.data();
        room_ = block.size();
    }
    room_ -= type.size;
    return std::exchange(free_, static_cast<std::byte*>(free_) + type.size);
}

Slot StepArena::adopt(Value& message) {
    const MessageType& type = message.type();
    if (type.held_by_value) return message.slot();
    void* home = reserve(type);
    type.move(message.data(), home);
    if (type.destroy) destroy_later(type, home);
    return Slot::pointing_to(home);
}

void StepArena::clear() {
    for (const Living& living : living_) living.destroy(living.message);
    living_.clear();
    blocks_in_use_ = 0;
    room_ = 0;
}

}  // namespace devs::detail
