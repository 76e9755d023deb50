#pragma once

#include <devs/time.hpp>

#include <cstdint>

namespace devs::detail {

/// The part of a processor or an alarm by which an event list holds it, with no allocation.
struct Scheduled {
    /// `place` is an index into a heap, or `first_bucket` plus a bucket of a wheel, or one of the others.
    static constexpr std::uint32_t nowhere = ~0U;
    static constexpr std::uint32_t due = nowhere - 1;
    static constexpr std::uint32_t first_bucket = 1U << 31;

    Scheduled* following = nullptr;
    Scheduled** link = nullptr;  ///< The pointer that points to this node.
    Time next = never;           ///< tn
    std::uint32_t place = nowhere;
    std::uint32_t rank = 0;  ///< The depth-first place among a coordinator's children.
};

}  // namespace devs::detail
