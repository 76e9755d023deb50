#include <devs/atomic.hpp>
#include <soccer/replay/component_times.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace soccer {

void ComponentTimes::sent(devs::Stamp /*stamp*/, const devs::Port& port, devs::Slot /*message*/) {
    port.owner().as_atomic() ? charge(port.owner()) : resume();
}

void ComponentTimes::transitioned(devs::Stamp /*stamp*/, const devs::Atomic& model, devs::Transition kind,
                                  devs::Duration /*elapsed*/) {
    if (kind == devs::Transition::initial) resume();
    charge(model);
}

void ComponentTimes::activity(devs::Stamp /*stamp*/, const devs::Port& port, devs::ActivityEvent /*event*/) {
    charge(port.owner());
}

void ComponentTimes::charge(const devs::Model& model) {
    const auto now = std::chrono::steady_clock::now();
    auto entry =
        std::find_if(entries_.begin(), entries_.end(), [&](const Entry& known) { return known.model == &model; });
    if (entry == entries_.end()) entry = entries_.insert(entry, {&model, model.path()});
    entry->spent += now - last_;
    last_ = now;
}

std::string ComponentTimes::report(int cycles) const {
    std::string text = "Processor time in microseconds a cycle\n";
    const auto row = [&](std::string_view name, devs::Duration spent) {
        text += fmt::format("  {:<24}{:>9.2f}\n", name,
                            std::chrono::duration<double, std::micro>{spent}.count() / std::max(cycles, 1));
    };
    devs::Duration total{};
    for (const Entry& entry : entries_) {
        row(entry.path, entry.spent);
        total += entry.spent;
    }
    row("all", total);
    return text;
}

}  // namespace soccer
