#include <devs/engine/router.hpp>
#include <devs/error.hpp>
#include <devs/observer.hpp>

#include <fmt/format.h>

namespace devs {

void Coordinator::pass(const Port& port, Slot message) {
    if (port.direction_ == Direction::input && !run_.classic) wake_self(run_.now);
    detail::Router::forward(run_, port, message);
}

namespace detail {

[[gnu::noinline, gnu::flatten]] void Router::forward(RunState& run, const Port& from, Slot message) {
    const std::uint32_t count = from.route_count_;
    if ((run.messages_left -= count) < 0) [[unlikely]]
        fail_with_too_many_messages(run, from);
    const Time now = run.now;
    for (const Slot *route = from.routes_, *end = route + count; route != end; ++route) {
        deliver(run, *route->as<Port*>(), message, now);
    }
}

[[gnu::noinline]] void Router::pass(RunState& run, Port& port, Slot message) {
    if (port.role_ == Port::Role::single) return run.singles.push_back({&port, message});
    ++run.messages_left;  // The message has not reached a model yet.
    if (run.observed && port.role_ != Port::Role::translator && port.role_ != Port::Role::discard &&
        !port.owner_->as_atomic()) {
        report(run, port, message);
    }
    switch (port.role_) {
        case Port::Role::relay: return forward(run, port, message);
        case Port::Role::boundary: return static_cast<Coupled*>(port.owner_)->coordinator_->pass(port, message);
        case Port::Role::exit:
            --run.messages_left;
            run.eventful = true;
            return run.outputs.push_back({&port, message});
        case Port::Role::translator: {
            std::optional<Slot> translated;
            try {
                translated = static_cast<Translator&>(port).translate(message);
            } catch (...) {
                run.fail_with_current(*port.owner_,
                                      fmt::format("translating for \"{}\": ", end_of_coupling(port).path()));
            }
            if (translated) forward(run, port, *translated);
            return;
        }
        default: return;
    }
}

void Router::inject(RunState& run, Port& to, Slot message) {
    if (run.observed && to.owner_->as_atomic()) report(run, to, message);
    --run.messages_left;
    deliver(run, to, message, run.now);
    if (run.classic) return;
    // The message did not come through the coordinators above, so they have yet to hear of it.
    for (const Coupled* above = to.owner_->parent_; above; above = above->parent_) {
        if (above->coordinator_ && !above->coordinator_->wake_self(run.now)) return;
    }
}

[[gnu::noinline]] void Router::send_observed(RunState& run, const Port& from, Slot message) {
    run.enter(nullptr);
    report(run, from, message);
    forward(run, from, message);
    run.enter(from.owner_->as_atomic());
}

void Router::report(RunState& run, const Port& port, Slot message) {
    try {
        for (Observer* observer : run.options.observers) observer->sent(run.stamp(), port, message);
    } catch (...) {
        run.phase = Phase::failed;  // Keeps the sender from being blamed.
        throw;
    }
}

Processor& Router::processor_of(const Model& model) {
    if (const Coupled* coupled = model.as_coupled()) return *coupled->coordinator_;
    return const_cast<Atomic*>(model.as_atomic())->simulator_;
}

Port& Router::gap() {
    static Port gap{nullptr, Port::Role::discard, message_type<char>};
    return gap;
}

void Router::refuse_duplicate(const Port& from, const Port& to) {
    throw ModelError{fmt::format("\"{}\" is coupled to \"{}\" twice", from.path(), to.path())};
}

void Router::refuse_send(const Port& port) {
    throw Error{fmt::format("port \"{}\" can send only from output()", port.name())};
}

}  // namespace detail
}  // namespace devs
