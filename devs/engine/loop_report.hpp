#pragma once

#include <devs/engine/forward.hpp>

namespace devs::detail {

// These end a run that has passed one of its zero-time limits, with an error that names the models in the loop.
[[noreturn]] void fail_with_too_many_transitions(RunState& run, const Atomic& model);
[[noreturn]] void fail_with_too_many_messages(RunState& run, const Port& port);
/// A long loop that multiplies its messages would fill the memory well before any one step grew too large.
void count_large_bag(RunState& run, const Atomic& model, std::uint32_t size);

}  // namespace devs::detail
