#pragma once

#include <devs/engine/event_list.hpp>
#include <devs/engine/step_arena.hpp>
#include <devs/options.hpp>

namespace devs::detail {

enum class Phase : std::uint8_t { between_steps, sending, transitions, failed };

struct Delivery {
    Port* port;
    Slot message;
};

/// What all the processors of one run share.
class RunState {
public:
    struct Input {
        Port* port;
        Value message;
    };

    RunState(Model& model, Options chosen);

    Stamp stamp() const { return {now, step}; }
    void queue_input(Port& port, Value&& message);
    /// Calls `Observer::entered`.
    void enter(const Atomic* model) const;

    /// Throws a `RunError` that names the model and the time.
    [[noreturn]] void fail(const Model& model, std::string_view cause);
    /// The same for the exception being handled, which it nests. A `RunError` of this run passes as it is.
    [[noreturn]] void fail_with_current(const Model& model, const std::string& context = {});

    Time now;
    std::uint64_t step = 0;
    std::int64_t messages_left = 0;
    Phase phase = Phase::between_steps;
    /// The step has left more to do than the next step: input, an alarm, output, stored messages or restructuring.
    bool eventful = false;
    bool classic;
    bool observed;
    Options options;
    Model* top;  ///< Null if the model was destroyed before its root.

    std::vector<Input> inputs;
    EventList alarms;
    StepArena messages;
    std::vector<Delivery> outputs;
    std::vector<Delivery> singles;  ///< Classic runs deliver these one at a time.
    Time bulk_time{};
    std::uint64_t bulk_messages = 0;  ///< At `bulk_time`.
    std::vector<Dynamic*> restructuring;
    std::vector<Dynamic*> unsettled;  ///< They have components that have not started.
};

}  // namespace devs::detail
