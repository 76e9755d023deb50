#pragma once

#include <soccer/protocol/server_messages.hpp>

#include <algorithm>
#include <chrono>
#include <memory>

namespace soccer {

/// A server cycle has begun, and one body command is due.
struct NewRound {
    int cycle = 0;
    std::chrono::nanoseconds length = std::chrono::milliseconds{100};
};

/// What the player saw in a cycle, with the bodily state of that same cycle. One is sent in every cycle, so that the
/// positions move on even when the server sends no `see`; a `see` that comes after the wait for it makes a second.
struct See {
    SenseBody body;
    std::shared_ptr<const Sighting> sighting;  ///< Null if the player saw nothing.

    int cycle() const { return body.cycle; }
};

/// The steps that the server has made between two `sense_body` messages, lost ones included.
inline int steps_between(const SenseBody& earlier, const SenseBody& later) {
    constexpr int longer_than_any_memory = 100;
    return std::min(std::max(later.cycle - earlier.cycle, later.time - earlier.time), longer_than_any_memory);
}

}  // namespace soccer
