#include <devs/error.hpp>
#include <rt/activity_model.hpp>

#include <fmt/format.h>

#include <array>

namespace rt {

Collector::Collector(ActivityModelBase& model) { model.collectors_.push_back(this); }

std::string ActivityModelBase::state() const {
    constexpr std::array<const char*, 3> names{"Waiting", "Working", "Sending"};
    return names.at(static_cast<std::size_t>(phase_));
}

void ActivityModelBase::initialize() { wait(); }

void ActivityModelBase::external(Duration /*elapsed*/) {
    collect_input();
    if (activity().done()) {
        take_result();
        phase_ = Phase::sending;
        hold(Duration::zero());
    } else if (activity().missed()) {
        missed();
        wait();
    } else if (phase_ == Phase::waiting) {
        wait();
    }
}

void ActivityModelBase::internal() { wait(); }

// The input joins T first, so that α sees all that has come.
void ActivityModelBase::confluent() {
    collect_input();
    wait();
}

void ActivityModelBase::collect_input() {
    for (Collector* collector : collectors_) collector->collect();
}

void ActivityModelBase::wait() {
    phase_ = Phase::waiting;
    if (!try_to_start()) return hold_until(timed_out() ? devs::never : timeout_);
    for (Collector* collector : collectors_) collector->reset();
    timeout_ = devs::never;
    phase_ = Phase::working;
    passivate();
}

const devs::Port& ActivityModelBase::output_for(const devs::MessageType& type) const {
    if (only_output_) return *only_output_;
    std::vector<devs::Port*> outputs = ports(devs::Direction::output);
    std::erase_if(outputs, [&](const devs::Port* port) { return port->type() != type; });
    if (outputs.size() != 1) {
        throw devs::Error{
            fmt::format("{} outputs carry the result's type, {}: override send()", outputs.size(), type.name())};
    }
    return *(only_output_ = outputs.front());
}

void ActivityModelBase::fail_when_full(const devs::Port& port, std::size_t limit) {
    throw devs::Error{fmt::format("more than {} messages are queued on port \"{}\"", limit, port.name())};
}

}  // namespace rt
