#pragma once

#include <devs/observer.hpp>
#include <devs/registry.hpp>

#include <unordered_map>

namespace rt::detail {

/// Sums up all that a trace of the run would show: each message as it is sent, each transition with its state and
/// schedule, and each activity event. How it does so is part of the recording format.
class Digest final : public devs::Observer {
public:
    explicit Digest(const devs::Registry& registry) : registry_{registry} {}

    std::uint64_t value() const { return value_; }

    void sent(devs::Stamp stamp, const devs::Port& port, devs::Slot message) override;
    void transitioned(devs::Stamp stamp, const devs::Atomic& model, devs::Transition kind,
                      devs::Duration elapsed) override;
    void activity(devs::Stamp stamp, const devs::Port& port, devs::ActivityEvent event) override;
    void removed(devs::Stamp stamp, const devs::Model& model) override;

private:
    struct KnownPort {
        std::uint64_t path = 0;
        const devs::MessageForm* form = nullptr;
    };

    const KnownPort& known(const devs::Port& port);
    void add(devs::Stamp stamp, std::uint64_t subject, std::uint64_t detail);

    const devs::Registry& registry_;
    std::uint64_t value_ = 0;
    std::unordered_map<const devs::Port*, KnownPort> ports_;
    std::unordered_map<const devs::Model*, std::uint64_t> paths_;
    std::string text_;
};

/// Whether a message on this port comes from outside the run, as that of an activity does not.
inline bool is_top_input(const devs::Port& port) {
    return port.direction() == devs::Direction::input && !port.owner().parent() &&
           !(port.owner().as_atomic() && port.type() == devs::message_type<devs::ActivityEvent>);
}

}  // namespace rt::detail
