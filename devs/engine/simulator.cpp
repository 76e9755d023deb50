#include <devs/attachment.hpp>
#include <devs/engine/simulator_steps.hpp>
#include <devs/observer.hpp>

namespace devs {

void Simulator::initialize(Time now) {
    Atomic& atomic = model();
    detail::RunState& run = *atomic.run_;
    if (run.observed || atomic.last_attachment_) kind_ = Kind::watched_simulator;
    try {
        // A `hold` in the constructor counted from zero.
        last_ = now;
        if (next != never) atomic.hold(next.time_since_epoch());
        for (Attachment* attachment = atomic.last_attachment_; attachment; attachment = attachment->previous_) {
            attachment->run_started(atomic.random_.derive('.' + attachment->port().name()));
        }
        atomic.initialize();
    } catch (...) {
        run.fail_with_current(atomic);
    }
    atomic.in_transition_ = false;
    for (Observer* observer : run.options.observers)
        observer->transitioned(run.stamp(), atomic, Transition::initial, {});
}

void Simulator::watched_transition(Time now, bool imminent) {
    Atomic& atomic = model();
    detail::RunState& run = *atomic.run_;
    const Duration elapsed = now - last_;
    const Transition kind = !imminent ? Transition::external : filled_ ? Transition::confluent : Transition::internal;
    run.enter(&atomic);
    apply(now, imminent);
    run.enter(nullptr);
    for (Attachment* attachment = atomic.last_attachment_; attachment; attachment = attachment->previous_) {
        try {
            attachment->after_transition();
        } catch (...) {
            run.fail_with_current(atomic);
        }
    }
    for (Observer* observer : run.options.observers) observer->transitioned(run.stamp(), atomic, kind, elapsed);
    finish(elapsed == Duration::zero());
}

}  // namespace devs
