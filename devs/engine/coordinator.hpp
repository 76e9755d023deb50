#pragma once

#include <devs/atomic.hpp>
#include <devs/engine/event_list.hpp>
#include <devs/engine/rank_set.hpp>
#include <devs/engine/run_state.hpp>

#include <memory_resource>

namespace devs {

/// Runs one coupled model, with the groups that were merged into it. It visits only the children that are active.
class Coordinator final : public Processor {
public:
    /// The root's own coordinator has no model: its children are the top model, or what that was merged into.
    Coordinator(detail::RunState& run, Coupled* model);

    /// Children are added in depth-first order, and are scheduled by `initialize` or `start_child`.
    void add(Processor& child);
    void remove(Processor& child);

    /// (i, t)
    void initialize(Time now);
    /// The same for a child that was added during the run.
    void start_child(Processor& child, Time now);

    /// (*, t), first pass: every imminent model below sends.
    void output(Time now);
    /// (x, t) along Cxx, and (y, t) along the couplings of the parent.
    void pass(const Port& port, Slot message);
    /// (*, t), second pass: every active model below takes its transition.
    void transition(Time now);

    /// Has a child that is not imminent take part in the second pass.
    void wake(Processor& child) { *--woken_ = &child; }
    /// Has this coordinator take part in its parent's second pass. False if it already does.
    bool wake_self(Time now) {
        if (awake_ || next == now || !parent_) return false;
        awake_ = true;
        parent_->wake(*this);
        return true;
    }

    /// Classic (*, t): the one model below that Select picks at each level.
    Simulator& select(Time now);
    /// Classic: one transition of one child, after which each coordinator above it updates its times.
    void transition_alone(Simulator& child, Time now, bool imminent);

    /// Where the resolved routes of the models below are kept.
    std::pmr::memory_resource& route_memory() { return route_memory_; }

private:
    friend RootCoordinator;

    /// Both passes, for the root's own coordinator when nothing observes the run.
    void step_alone(Time now);
    /// Returns the imminent child if there is just one, and otherwise puts them all in `due_`.
    Processor* take_only_imminent(Time now);
    template <class Visit>
    static void for_each_prefetched(Processor** first, Processor** last, Visit visit);
    static void prefetch_step(std::span<detail::Scheduled* const> children);
    void output_due(Time now);
    void transition_imminent(Time now);
    void transition_woken(Time now);
    void end_step(Time now);
    void make_room();
    void close_gaps();
    void initialize_child(Processor& child, Time now);
    void output_of(Processor& child, Time now);
    void output_of_other(Processor& child, Time now);
    void transition_of(Processor& child, Time now, bool imminent);
    void transition_in_order(Time now);
    void schedule(Processor& child, Time now);
    void unschedule(Processor& child);
    void reschedule(Processor& child, Time now);
    void update_times(Time now);
    void update_ancestors(Time now);

    bool awake_ = false;
    // The active children of a step: the imminent ones fill `active_` from the front, the woken ones from the back.
    Processor** imminent_end_ = nullptr;
    Processor** woken_ = nullptr;
    std::vector<Processor*> active_;
    detail::RunState& run_;
    detail::EventList later_{prefetch_step};
    detail::RankSet due_;                // The children that are due in this instant,
    detail::Heap<std::uint32_t> ready_;  // or in a classic run, where they go one by one.
    std::vector<Processor*> children_;   // By rank; null where one was removed.
    std::size_t removed_count_ = 0;
    std::vector<const Model*> candidates_;
    std::pmr::monotonic_buffer_resource route_memory_;
};

}  // namespace devs
