#pragma once

#include <devs/port.hpp>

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

    // These three end an endless zero-time loop.
    /// For one model.
    std::uint32_t max_transitions_in_instant = 100'000;
    /// Deliveries, over all models.
    std::uint32_t max_messages_in_step = 16'000'000;
    /// Over all models, counting only `large_bag`s that come to a model which has already moved in that instant.
    std::uint64_t max_bulk_messages_in_instant = 50'000'000;
};

inline constexpr std::uint32_t large_bag = 1024;

/// Coupled models inside one another.
inline constexpr std::size_t max_nesting = 4096;

}  // namespace devs
