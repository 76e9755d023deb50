#pragma once

#include <devs/time.hpp>

#include <cstdint>

namespace devs::detail {

/// The part of a processor or an alarm by which an event list holds it.
struct Scheduled {
    /// `place` is an index into a heap, or `in_wheel` plus an entry of a wheel, or one of the others.
    static constexpr std::uint32_t nowhere = ~0U;
    static constexpr std::uint32_t due = nowhere - 1;
    static constexpr std::uint32_t in_wheel = 1U << 31;

    Time next = never;  ///< tn
    std::uint32_t place = nowhere;
    std::uint32_t rank = 0;  ///< The depth-first place among a coordinator's children.
};

}  // namespace devs::detail
