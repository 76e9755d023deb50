#include <devs/engine/step_arena.hpp>
#include <devs/harness.hpp>

#include <fmt/format.h>

#include <map>

namespace devs::detail {

struct HarnessBase::Log {
    struct OfPort {
        std::deque<Output> outputs;
        std::size_t expected_count = 0;
    };

    // Messages need not be copyable, so each is moved out of its step. One that leaves by two ports moves once.
    Slot keep(Stamp stamp, const MessageType& type, Slot message) {
        if (type.held_by_value) return message;
        if (std::exchange(step, stamp) != stamp) moved.clear();
        void* source = const_cast<void*>(message.address(false));
        void*& home = moved[source];
        if (!home) {
            home = messages.reserve(type);
            type.move(source, home);
            if (type.destroy) messages.destroy_later(type, home);
        }
        return Slot::pointing_to(home);
    }

    std::map<const Port*, OfPort> ports;
    StepArena messages;
    Stamp step;
    std::map<const void*, void*> moved;
};

HarnessBase::HarnessBase(std::unique_ptr<Model> model) : model_{std::move(model)}, log_{std::make_unique<Log>()} {}

HarnessBase::~HarnessBase() = default;

RootCoordinator& HarnessBase::root() {
    if (root_) return *root_;
    root_ = std::make_unique<RootCoordinator>(*model_, options);
    root_->on_output([this](const Port& port, Slot message) {
        const Slot kept = log_->keep(root_->stamp(), port.type(), message);
        log_->ports[&port].outputs.push_back({root_->now().time_since_epoch(), kept});
    });
    return *root_;
}

RootCoordinator& HarnessBase::run_before(Duration time) {
    root().run_before(time);
    return *root_;
}

void HarnessBase::run_until(Duration end) {
    if (Time{end} >= root().now()) root_->run_until(end);
}

void HarnessBase::expect_nothing_until(Duration end) {
    run_until(end);
    for (const Port* port : model_->ports(Direction::output)) {
        const Log::OfPort& log = log_->ports[port];
        if (log.expected_count < log.outputs.size() && log.outputs[log.expected_count].time <= end) {
            fail(*port, log.outputs[log.expected_count].time, "sent a message that was not expected");
        }
    }
}

const std::deque<HarnessBase::Output>& HarnessBase::outputs_of(const Port& port) const {
    if (&port.owner() != model_.get()) {
        throw ModelError{fmt::format("\"{}\" is not an output of the model under test itself", port.path())};
    }
    return log_->ports[&port].outputs;
}

const Slot& HarnessBase::take(Duration time, const Port& port) {
    run_until(time);
    const std::deque<Output>& outputs = outputs_of(port);
    std::size_t& next = log_->ports[&port].expected_count;
    if (next == outputs.size()) {
        const Time planned = root_->next_time();
        fail(port, time,
             planned == never ? "sent nothing, and the model is passive"
                              : fmt::format("sent nothing; the next step is at {} s", format_seconds(planned)));
    }
    if (outputs[next].time != time) {
        fail(port, outputs[next].time, fmt::format("sent the message that was expected at {} s", format_seconds(time)));
    }
    return outputs[next++].message;
}

Port& HarnessBase::find(Direction direction, std::string_view name, const MessageType& type) const {
    Port* port = model_->find_port(direction, name);
    if (!port) {
        const char* kind = direction == Direction::input ? "input" : "output";
        throw ModelError{fmt::format("the model under test has no {} \"{}\"", kind, name)};
    }
    if (port->type() != type) {
        throw ModelError{fmt::format("port \"{}\" carries {}, not {}", name, port->type().name(), type.name())};
    }
    return *port;
}

void HarnessBase::fail(const Port& port, Duration time, const std::string& what) {
    throw ExpectationError{fmt::format("at {} s, port \"{}\" {}", format_seconds(time), port.name(), what)};
}

}  // namespace devs::detail
