#include <devs/coupled.hpp>
#include <rt/profile.hpp>

namespace rt {

void Profile::entered(const devs::Atomic* model) {
    const Instant now = std::chrono::steady_clock::now();
    ++clock_readings_;
    const devs::Atomic* left = std::exchange(running_, model);
    left ? charge(*left, now - std::exchange(last_, now)) : note_engine_time(now);
}

void Profile::removed(devs::Stamp stamp, const devs::Model& model) {
    by_model_.erase(&model);
    if (const devs::Coupled* coupled = model.as_coupled()) {
        for (const devs::Model* component : coupled->components()) removed(stamp, *component);
    }
}

void Profile::charge(const devs::Atomic& model, Duration spent) {
    const auto [known, first_time] = by_model_.try_emplace(&model);
    if (first_time) {
        const auto [named, new_path] = by_path_.try_emplace(model.path(), components_.size());
        if (new_path) components_.push_back({named->first});
        known->second = named->second;
    }
    Component& component = components_[known->second];
    component.spent += spent;
    component.longest = std::max(component.longest, spent);
    in_models_ += spent;
}

void Profile::forget_components() {
    for (Component& component : components_) component.spent = component.longest = {};
}

}  // namespace rt
