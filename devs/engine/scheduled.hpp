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

/// Asks for the memory of the model around a simulator, which lies between the model's first line and its ports.
inline void prefetch_model_of(const Scheduled* node) {
    constexpr std::uintptr_t line = 64;
    const std::uintptr_t first = reinterpret_cast<std::uintptr_t>(node) - line;
    for (std::uintptr_t offset = 0; offset < 5 * line; offset += line)
        __builtin_prefetch(reinterpret_cast<void*>(first + offset));
}

}  // namespace devs::detail
