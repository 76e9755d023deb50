#pragma once

#include <devs/observer.hpp>
#include <rt/clock.hpp>

#include <unordered_map>

namespace rt {

/// Times each component's own code by the steady clock: its transitions, its output function and its simulated
/// activities. The run has one thread, so on an idle machine this is processor time.
class Profile final : public devs::Observer {
public:
    struct Component {
        std::string path;
        Duration spent{};
        Duration longest{};  ///< In one stretch.
    };

    void entered(const devs::Atomic* model) override;
    void removed(devs::Stamp stamp, const devs::Model& model) override;

    /// Adds work that the run does not see, such as an activity on the pool.
    void charge(const devs::Atomic& model, Duration spent);
    /// The time until `now` was the driver's, and is not the engine's.
    void resume(Instant now = std::chrono::steady_clock::now()) { last_ = now; }
    /// The time until `now` was the engine's.
    void note_engine_time(Instant now) { in_engine_ += now - std::exchange(last_, now); }
    void forget_components();

    Duration in_models() const { return in_models_; }
    /// Routing and scheduling. It needs `resume` to be called whenever the driver hands over to the engine.
    Duration in_engine() const { return in_engine_; }
    /// Each stretch of either kind includes one reading of the clock.
    std::uint64_t clock_readings() const { return clock_readings_; }
    /// In the order in which they first ran.
    const std::vector<Component>& components() const { return components_; }

private:
    const devs::Atomic* running_ = nullptr;
    Instant last_ = std::chrono::steady_clock::now();
    Duration in_models_{};
    Duration in_engine_{};
    std::uint64_t clock_readings_ = 0;
    std::vector<Component> components_;
    std::unordered_map<const devs::Model*, std::size_t> by_model_;
    std::unordered_map<std::string, std::size_t> by_path_;  // A model that replaces another carries on its entry.
};

}  // namespace rt
