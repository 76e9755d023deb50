#include <devs/engine/event_list.hpp>

namespace devs::detail {

void EventList::start_wheel(Time now) {
    if (!wheel_) wheel_ = std::make_unique<Wheel>();
    wheel_->base = static_cast<std::uint64_t>(now.time_since_epoch().count());
    horizon_ = now;
    for (const auto& entry : near_.entries()) wheel_->insert(*entry.node);
    near_.clear();
}

bool EventList::refill() {
    Wheel& wheel = *wheel_;
    while (wheel.used_levels != 0) {
        const auto level = static_cast<unsigned>(std::countr_zero(wheel.used_levels));
        const auto digit = static_cast<unsigned>(std::countr_zero(wheel.used_digits[level]));
        const Wheel::Bucket earliest = wheel.buckets[level * Wheel::radix + digit];
        wheel.empty_bucket(level, digit);
        // With the base inside this bucket, its other nodes fall to lower levels and no other bucket changes.
        wheel.base = static_cast<std::uint64_t>(earliest.least.time_since_epoch().count());
        horizon_ = earliest.least + Duration{1};
        for (Scheduled* node = earliest.first; node != nullptr;) {
            Scheduled* following = node->following;
            node->next == earliest.least ? near_.push(node->next, *node) : wheel.insert(*node);
            node = following;
        }
        if (!near_.empty()) return true;
    }
    horizon_ = never;
    return false;
}

}  // namespace devs::detail
