#pragma once

#include <devs/model.hpp>

namespace devs {

class Observer;

struct Options {
    std::uint64_t seed = 0;
    Time start{};
    /// Classic DEVS, even if the top model has no Select.
    bool classic = false;
    /// Gives every coupled model a coordinator of its own. The results are the same.
    bool keep_hierarchy = false;
    /// They outlive the run.
    std::vector<Observer*> observers;
    Environment* environment = nullptr;

    // These two end an endless zero-time loop.
    /// For one model. A transition counts once, and once more for each 1,024 messages in its bag.
    std::uint32_t max_transitions_in_instant = 100'000;
    /// Deliveries, over all models.
    std::uint32_t max_messages_in_step = 16'000'000;
};

/// Coupled models inside one another.
inline constexpr std::size_t max_nesting = 4096;

}  // namespace devs
