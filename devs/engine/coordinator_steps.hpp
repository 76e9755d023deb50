#pragma once

// The coordinator's part of a parallel step, inline so that the root's loop and its own coordinator compile as one.

#include <devs/engine/coordinator.hpp>
#include <devs/engine/simulator_steps.hpp>

namespace devs {

[[gnu::always_inline]] inline void Coordinator::schedule(Processor& child, Time now) {
    if (child.next == now) {
        child.place = due;
        due_.insert(child.rank);
    } else if (child.next != never) {
        later_.insert(child, now);
    }
}

[[gnu::always_inline]] inline void Coordinator::output_of(Processor& child, Time now) {
    if (child.kind_ == Kind::coordinator) [[unlikely]]
        return static_cast<Coordinator&>(child).output(now);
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
        if (child.next == planned) return;
        if (planned != never) later_.erase(child);
    }
    schedule(child, now);
}

[[gnu::always_inline]] inline void Coordinator::output_inline(Time now) {
    Processor** const first = active_.data();
    Processor** last = first;
    if (later_.has_due(now)) {
        auto* child = &static_cast<Processor&>(later_.pop());
        if (due_.empty() && !later_.has_due(now)) {
            *first = child;
            imminent_end_ = first + 1;
            return output_of(*child, now);
        }
        due_.insert(child->rank);
        while (later_.has_due(now)) due_.insert(later_.pop().rank);
    }
    // Sending in the order of the ranks is what orders every bag.
    Processor* const* const by_rank = children_.data();
    due_.drain([&](std::uint32_t rank) { output_of(*(*last++ = by_rank[rank]), now); });
    imminent_end_ = last;
}

[[gnu::always_inline]] inline void Coordinator::transition_inline(Time now) {
    Processor** const first = active_.data();
    Processor** const end = first + active_.size();
    if (run_.observed) [[unlikely]] {
        transition_in_order(now);
    } else {
        for (Processor **child = first, **last = imminent_end_; child != last; ++child)
            transition_of(**child, now, true);
        for (Processor **child = end, **last = woken_; child != last;) transition_of(**--child, now, false);
    }
    imminent_end_ = first;
    woken_ = end;
    awake_ = false;
    last_ = now;
    next = due_.empty() ? later_.next_time() : now;
}

}  // namespace devs
