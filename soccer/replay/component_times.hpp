#pragma once

#include <devs/observer.hpp>

#include <chrono>
#include <string>
#include <vector>

namespace soccer {

/// Adds up the time that a virtual-time run spends in each component: its activity, transitions and output.
/// The run has one thread, so on an idle machine this is processor time.
class ComponentTimes final : public devs::Observer {
public:
    void sent(devs::Stamp stamp, const devs::Port& port, devs::Slot message) override;
    void transitioned(devs::Stamp stamp, const devs::Atomic& model, devs::Transition kind,
                      devs::Duration elapsed) override;
    void activity(devs::Stamp stamp, const devs::Port& port, devs::ActivityEvent event) override;

    /// The time since the last event was the caller's, and goes to no component.
    void resume() { last_ = std::chrono::steady_clock::now(); }
    /// A table of microseconds for each cycle.
    std::string report(int cycles) const;

private:
    struct Entry {
        const devs::Model* model;
        std::string path;
        devs::Duration spent{};
    };

    void charge(const devs::Model& model);

    std::vector<Entry> entries_;
    std::chrono::steady_clock::time_point last_;
};

}  // namespace soccer
