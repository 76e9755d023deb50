#include <devs/coupled.hpp>
#include <devs/engine/coordinator_steps.hpp>
#include <devs/engine/router.hpp>

namespace devs {

Coordinator::Coordinator(detail::RunState& run, Coupled* model) : Processor{model, Kind::coordinator}, run_{run} {}

void Coordinator::add(Processor& child) {
    child.parent_ = this;
    child.rank = static_cast<std::uint32_t>(children_.size());
    children_.push_back(&child);
}

void Coordinator::remove(Processor& child) {
    unschedule(child);
    children_[child.rank] = nullptr;
    if (2 * ++removed_count_ > children_.size()) close_gaps();
    update_ancestors(run_.now);
}

void Coordinator::close_gaps() {
    std::erase(children_, nullptr);
    removed_count_ = 0;
    for (Processor* child : children_) unschedule(*child);
    for (std::uint32_t index = 0; index < children_.size(); ++index) {
        children_[index]->rank = index;
        reschedule(*children_[index], run_.now);
    }
}

void Coordinator::make_room() {
    active_.resize(children_.size());
    due_.resize(children_.size());
    imminent_end_ = active_.data();
    woken_ = active_.data() + active_.size();
}

void Coordinator::initialize(Time now) {
    make_room();
    for (Processor* child : children_) initialize_child(*child, now);
    update_times(now);
}

void Coordinator::start_child(Processor& child, Time now) {
    if (children_.size() > active_.size()) make_room();
    initialize_child(child, now);
    update_ancestors(now);
}

void Coordinator::initialize_child(Processor& child, Time now) {
    if (child.kind_ == Kind::coordinator) {
        static_cast<Coordinator&>(child).initialize(now);
    } else {
        static_cast<Simulator&>(child).initialize(now);
    }
    reschedule(child, now);
}

template <class Visit>
[[gnu::always_inline]] inline void Coordinator::for_each_prefetched(Processor** first, Processor** last, Visit visit) {
    constexpr std::ptrdiff_t fits_in_cache = 2048;
    constexpr std::ptrdiff_t ahead = 12;
    Processor** const last_to_prefetch = last - first > fits_in_cache ? last - ahead : first;
    for (Processor** child = first; child != last; ++child) {
        if (child < last_to_prefetch) detail::prefetch_model_of(child[ahead]);
        visit(**child);
    }
}

// Each pass reads only what the one before has asked for.
[[gnu::flatten]] void Coordinator::prefetch_step(std::span<detail::Scheduled* const> children) {
    const auto for_each_receiver = [&](auto visit) {
        for (const detail::Scheduled* child : children) {
            const Model& model = *static_cast<const Processor*>(child)->model_;
            if (const Port* receiver = detail::Router::likely_receiver(model)) visit(*receiver);
        }
    };
    for (const detail::Scheduled* child : children) detail::prefetch_model_of(child);
    for (const detail::Scheduled* child : children)
        detail::prefetch(&static_cast<const Processor*>(child)->parent_->children_[child->rank]);
    for_each_receiver([](const Port& port) {
        detail::prefetch(&port);
        detail::prefetch(&port.role_);
    });
    for_each_receiver([](const Port& port) {
        if (port.role_ <= Port::Role::single) detail::prefetch_model_of(&detail::Router::simulator_of(port));
    });
}

void Coordinator::output(Time now) {
    Processor* child = take_only_imminent(now);
    if (!child) return output_due(now);
    *imminent_end_++ = child;
    output_of(*child, now);
}

void Coordinator::output_of_other(Processor& child, Time now) {
    if (child.kind_ == Kind::coordinator) return static_cast<Coordinator&>(child).output(now);
    auto& simulator = static_cast<Simulator&>(child);
    run_.enter(&simulator.model());
    simulator.output();
    run_.enter(nullptr);
}

// Sending in the order of the ranks is what orders every bag.
[[gnu::noinline]] void Coordinator::output_due(Time now) {
    Processor** last = imminent_end_;
    Processor* const* const by_rank = children_.data();
    due_.drain([&](std::uint32_t rank) { *last++ = by_rank[rank]; });
    for_each_prefetched(std::exchange(imminent_end_, last), last, [&](Processor& child) { output_of(child, now); });
}

void Coordinator::transition(Time now) {
    if (run_.observed) [[unlikely]] {
        transition_in_order(now);
    } else {
        if (imminent_end_ != active_.data()) transition_imminent(now);
        transition_woken(now);
    }
    awake_ = false;
    end_step(now);
}

[[gnu::noinline]] void Coordinator::transition_imminent(Time now) {
    Processor** const first = active_.data();
    for_each_prefetched(first, std::exchange(imminent_end_, first),
                        [&](Processor& child) { transition_of(child, now, true); });
}

// Transitions are independent of each other, so their order matters only to observers.
void Coordinator::transition_in_order(Time now) {
    Processor** const first = active_.data();
    Processor** last = std::exchange(imminent_end_, first);
    while (woken_ != first + active_.size()) *last++ = *woken_++;
    std::sort(first, last, [](const Processor* a, const Processor* b) { return a->rank < b->rank; });
    for (Processor** child = first; child != last; ++child) transition_of(**child, now, (*child)->next == now);
}

void Coordinator::unschedule(Processor& child) {
    if (child.place == due) {
        due_.erase(child.rank);
        child.place = nowhere;
    } else if (ready_.contains(child)) {
        ready_.erase(child);
    } else if (child.place != nowhere) {
        later_.erase(child);
    }
}

void Coordinator::reschedule(Processor& child, Time now) {
    unschedule(child);
    run_.classic&& child.next == now ? ready_.push(child.rank, child) : schedule(child, now);
}

void Coordinator::update_times(Time now) {
    last_ = now;
    // Asked first, so that children which are due now but still in the event list stay within reach.
    const Time later = later_.next_time();
    next = due_.empty() && ready_.empty() ? later : now;
}

void Coordinator::update_ancestors(Time now) {
    for (Coordinator* level = this;; level = level->parent_) {
        const Time planned = level->next;
        level->update_times(now);
        if (!level->parent_ || level->next == planned) return;
        level->parent_->reschedule(*level, now);
    }
}

Simulator& Coordinator::select(Time now) {
    while (later_.has_due(now)) {
        detail::Scheduled& child = later_.pop();
        ready_.push(child.rank, child);
    }
    auto* chosen = static_cast<Processor*>(ready_.top().node);
    // A fixed priority list is already in the ranks.
    const auto* coupled = static_cast<const Coupled*>(model_);
    if (ready_.size() > 1 && coupled && coupled->chooses_at_run_time()) {
        candidates_.clear();
        for (const auto& entry : ready_.entries()) candidates_.push_back(static_cast<Processor*>(entry.node)->model_);
        std::sort(candidates_.begin(), candidates_.end(),
                  [](const Model* a, const Model* b) { return a->index_ < b->index_; });
        try {
            chosen = &detail::Router::processor_of(coupled->choose(candidates_));
        } catch (...) {
            run_.fail_with_current(*coupled);
        }
    }
    return chosen->kind_ == Kind::coordinator ? static_cast<Coordinator*>(chosen)->select(now)
                                              : static_cast<Simulator&>(*chosen);
}

void Coordinator::transition_alone(Simulator& child, Time now, bool imminent) {
    const Time planned = child.next;
    child.kind_ == Kind::simulator ? child.transition(now, imminent) : child.watched_transition(now, imminent);
    if (child.next == planned) return;
    reschedule(child, now);
    update_ancestors(now);
}

}  // namespace devs
