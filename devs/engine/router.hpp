#pragma once

#include <devs/coupled.hpp>
#include <devs/engine/coordinator.hpp>
#include <devs/engine/loop_report.hpp>

namespace devs::detail {

/// Carries messages from port to port, at the moment that they are sent.
class Router {
public:
    static RunState& sending_run(const Port& port) {
        RunState* run = port.owner_->run_;
        if (!run || run->phase != Phase::sending) [[unlikely]]
            refuse_send(port);
        return *run;
    }

    [[gnu::always_inline]] static void send(const Port& from, Slot message) {
        RunState& run = sending_run(from);
        // One route is the usual case, and without the loop this function saves no registers.
        if (run.observed || from.route_count_ != 1 || run.messages_left <= 0) [[unlikely]]
            return run.observed ? send_observed(run, from, message) : forward(run, from, message);
        --run.messages_left;
        deliver(run, *from.routes_->as<Port*>(), message, run.now);
    }

    /// Delivers a message from outside to any input.
    static void inject(RunState& run, Port& to, Slot message);

    /// Delivers along the routes of `from`.
    static void forward(RunState& run, const Port& from, Slot message);

    /// Puts a message in an atomic model's bag. True if it is the model's first in this step.
    [[gnu::always_inline]] static bool fill(Port& to, Slot message) {
        if (to.slots_.size != 0) [[unlikely]] {
            to.slots_.push_back(message);
            return false;
        }
        to.slots_.size = 1;
        *to.slots_.data = message;
        to.next_filled_ = std::exchange(simulator_of(to).filled_, &to);
        return to.next_filled_ == nullptr;
    }

    static const Port* first_filled(const Atomic& model) { return model.simulator_.filled_; }
    static const Port* next_filled(const Port& input) { return input.next_filled_; }

    static Simulator& simulator_of(const Port& input) { return static_cast<Atomic*>(input.owner_)->simulator_; }
    /// The model is atomic, or has a coordinator.
    static Processor& processor_of(const Model& model);

    /// Where the model's last port sends first, if that is an output.
    static const Port* likely_receiver(const Model& model) {
        const Port* port = model.last_port_;
        return port && port->route_count_ != 0 ? port->routes_->as<Port*>() : nullptr;
    }

    static void route_as_declared(Port& port) {
        port.routes_ = port.slots_.data;
        port.route_count_ = port.slots_.size;
    }
    /// The receiver of the coupling that goes first to `first`, which may be its translator.
    static Port& end_of_coupling(Port& first) {
        return first.role_ == Port::Role::translator ? *first.slots_.data->as<Port*>() : first;
    }
    /// Stands among a port's targets for a coupling that was removed.
    static Port& gap();
    [[noreturn]] static void refuse_duplicate(const Port& from, const Port& to);

private:
    [[gnu::always_inline]] static void deliver(RunState& run, Port& to, Slot message, Time now) {
        if (to.role_ != Port::Role::bag) [[unlikely]]
            return pass(run, to, message);
        if (!fill(to, message)) [[unlikely]]
            return;
        Simulator& simulator = simulator_of(to);
        if (simulator.next != now) [[likely]]
            simulator.parent_->wake(simulator);
    }

    static void pass(RunState& run, Port& port, Slot message);
    static void send_observed(RunState& run, const Port& from, Slot message);
    static void report(RunState& run, const Port& port, Slot message);
    [[noreturn]] static void refuse_send(const Port& port);
};

}  // namespace devs::detail
