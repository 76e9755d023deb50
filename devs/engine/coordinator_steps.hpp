#pragma once

// The coordinator's part of a parallel step, inline so that the root's loop and its own coordinator compile as one.
// Inlining is forced here and in what this calls, since g++ gives up on it in a large unity build.

#include <devs/engine/coordinator.hpp>
#include <devs/engine/simulator_steps.hpp>

namespace devs {

[[gnu::always_inline]] inline void Coordinator::schedule(Processor& child, Time now) {
    if (child.next == never) return;
    if (child.next == now) {
        child.place = due;
        due_.insert(child.rank);
    } else {
        later_.insert(child, now);
    }
}

[[gnu::always_inline]] inline void Coordinator::output_of(Processor& child, Time now) {
    if (child.kind_ != Kind::simulator) [[unlikely]]
        return output_of_other(child, now);
    static_cast<Simulator&>(child).output();
}

[[gnu::always_inline]] inline void Coordinator::transition_of(Processor& child, Time now, bool imminent) {
    const Time planned = child.next;
    if (child.kind_ == Kind::simulator) [[likely]] {
        static_cast<Simulator&>(child).transition(now, imminent);
    } else if (child.kind_ == Kind::coordinator) {
        static_cast<Coordinator&>(child).transition(now);
    } else {
        static_cast<Simulator&>(child).watched_transition(now, imminent);
    }
    if (imminent) {
        child.place = nowhere;
    } else {
        if (child.next == planned) [[likely]]
            return;
        if (planned != never) later_.erase(child);
    }
    schedule(child, now);
}

[[gnu::always_inline]] inline Processor* Coordinator::take_only_imminent(Time now) {
    if (!later_.has_due(now)) return nullptr;
    auto& child = static_cast<Processor&>(later_.pop());
    if (due_.empty() && !later_.has_due(now)) [[likely]]
        return &child;
    due_.insert(child.rank);
    while (later_.has_due(now)) due_.insert(later_.pop().rank);
    return nullptr;
}

[[gnu::always_inline]] inline void Coordinator::transition_woken(Time now) {
    Processor** const end = active_.data() + active_.size();
    for (Processor **child = end, **last = std::exchange(woken_, end); child != last;)
        transition_of(**--child, now, false);
}

[[gnu::always_inline]] inline void Coordinator::end_step(Time now) {
    last_ = now;
    next = due_.empty() ? later_.next_time() : now;
}

[[gnu::always_inline]] inline void Coordinator::step_alone(Time now) {
    if (Processor* child = take_only_imminent(now)) {
        output_of(*child, now);
        run_.phase = detail::Phase::transitions;
        transition_of(*child, now, true);
    } else {
        output_due(now);
        run_.phase = detail::Phase::transitions;
        transition_imminent(now);
    }
    transition_woken(now);
    end_step(now);
}

}  // namespace devs
