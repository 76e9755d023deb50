#pragma once

#include <devs/attachment.hpp>

namespace devs {

enum class Transition : std::uint8_t { initial, internal, external, confluent };

std::string_view to_string(Transition transition);

/// Watches a run from the thread that steps it. It sees the same calls in the same order, merged or not: in each
/// step the messages by their sender's depth-first place, and then the transitions by their model's.
class Observer {
public:
    virtual ~Observer() = default;

    /// A message enters the run, leaves an atomic model or passes a port of a coupled model.
    virtual void sent(Stamp /*stamp*/, const Port& /*port*/, Slot /*message*/) {}
    /// The model is in its new state, and its input ports still hold the bag.
    virtual void transitioned(Stamp /*stamp*/, const Atomic& /*model*/, Transition /*kind*/, Duration /*elapsed*/) {}
    /// The activity that feeds `port` has started, given its result, missed its deadline or been cancelled.
    virtual void activity(Stamp /*stamp*/, const Port& /*port*/, ActivityEvent /*event*/) {}
    /// The model, with all that is in it, is about to be destroyed.
    virtual void removed(Stamp /*stamp*/, const Model& /*model*/) {}
    /// During a step, control passes into a model's own code or, with null, back into the engine's.
    virtual void entered(const Atomic* /*model*/) {}
};

}  // namespace devs
