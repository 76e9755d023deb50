#pragma once

// The simulator's part of each step, inline so that it compiles into the coordinator's loops.

#include <devs/atomic.hpp>
#include <devs/engine/loop_report.hpp>
#include <devs/engine/run_state.hpp>

namespace devs {

[[gnu::always_inline]] inline void Simulator::output() {
    try {
        model().output();
    } catch (...) {
        model_->run_->fail_with_current(*model_);
    }
}

[[gnu::always_inline]] inline void Simulator::apply(Time now, bool imminent) {
    const Duration elapsed = now - last_;
    last_ = now;
    model_->in_transition_ = true;
    try {
        if (!imminent) {
            model().external(elapsed);
        } else {
            next = never;
            filled_ ? model().confluent() : model().internal();
        }
    } catch (...) {
        model_->run_->fail_with_current(*model_);
    }
}

[[gnu::always_inline]] inline void Simulator::finish(bool same_instant) {
    model_->in_transition_ = false;
    std::uint32_t received = 0;
    if (Port* port = filled_) {
        received = std::exchange(port->slots_.size, 0);
        while ((port = port->next_filled_) != nullptr) [[unlikely]] received += std::exchange(port->slots_.size, 0);
        filled_ = nullptr;
    }
    if (!same_instant) [[likely]] {
        load_ = 1;
        return;
    }
    if (++load_ > model_->run_->options.max_transitions_in_instant) [[unlikely]]
        detail::fail_with_too_many_transitions(*model_->run_, model());
    if (received >= large_bag && load_ > 1) [[unlikely]]
        detail::count_large_bag(*model_->run_, model(), received);
}

[[gnu::always_inline]] inline void Simulator::transition(Time now, bool imminent) {
    const bool same_instant = last_ == now;
    apply(now, imminent);
    finish(same_instant);
}

}  // namespace devs
