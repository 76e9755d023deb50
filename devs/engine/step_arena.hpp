#pragma once

#include <devs/message.hpp>

#include <memory>
#include <vector>

namespace devs::detail {

/// Holds the messages of one step, at addresses that do not move. It keeps its memory for the next.
class StepArena {
public:
    StepArena() = default;
    StepArena(const StepArena&) = delete;
    StepArena& operator=(const StepArena&) = delete;
    ~StepArena() { clear(); }

    bool empty() const { return blocks_in_use_ == 0; }
    void* reserve(const MessageType& type);
    void destroy_later(const MessageType& type, void* message) { living_.push_back({type.destroy, message}); }
    /// Moves the message in.
    Slot adopt(Value& message);
    void clear();

private:
    struct Living {
        void (*destroy)(void*);
        void* message;
    };

    std::vector<std::vector<std::byte>> blocks_;
    std::size_t blocks_in_use_ = 0;
    void* free_ = nullptr;
    std::size_t room_ = 0;
    std::vector<Living> living_;
};

}  // namespace devs::detail
