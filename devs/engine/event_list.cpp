#include <devs/engine/event_list.hpp>

namespace devs::detail {

[[gnu::noinline]] void EventList::insert_far(Scheduled& node) { wheel_->insert(node); }

void EventList::start_wheel(Time now) {
    if (!wheel_) wheel_ = std::make_unique<Wheel>(prefetch_);
    wheel_->restart(now);
    horizon_ = now;
    for (const auto& entry : near_.entries()) insert_far(*entry.node);
    near_.clear();
}

[[gnu::noinline]] bool EventList::refill() {
    const bool found = wheel_->take_earliest([&](Time time, Scheduled& node) { near_.push(time, node); });
    horizon_ = found ? near_.top().key + Duration{1} : never;
    return found;
}

}  // namespace devs::detail
