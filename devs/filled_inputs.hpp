#pragma once

#include <devs/atomic.hpp>

namespace devs {

namespace detail {
const Port* first_filled_input(const Atomic& model);
const Port* next_filled_input(const Port& input);
}  // namespace detail

/// During a transition, visits the inputs that hold messages, in no fixed order. The empty ones cost nothing, so a
/// model with thousands of inputs need not look at each.
template <class Visit>
void for_each_filled_input(const Atomic& model, Visit visit) {
    for (const Port* input = detail::first_filled_input(model); input; input = detail::next_filled_input(*input))
        visit(*input);
}

}  // namespace devs
