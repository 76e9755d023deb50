#pragma once

#include <devs/atomic.hpp>

namespace devs {

class Params;

enum class ActivityEvent : std::uint8_t { start, result, miss, cancel };

std::string_view to_string(ActivityEvent event);

/// A member of an atomic model that brings it input on a schedule of its own. Activities are built on it.
class Attachment : private detail::Scheduled {
public:
    Attachment(const Attachment&) = delete;
    Attachment& operator=(const Attachment&) = delete;
    virtual ~Attachment();

    Atomic& model() const { return model_; }
    /// The input that it feeds. Model files know the attachment by that port's name.
    virtual Port& port() = 0;
    /// Reads its entry under "activities" in a model file.
    virtual void configure(Params& /*settings*/) {}

protected:
    explicit Attachment(Atomic& model);

    /// Has `ring` called in the first step at `time` that has not yet begun. Replaces an earlier alarm.
    void set_alarm(Time time);
    void cancel_alarm();
    /// Puts a message in the bag of `port()`: in this step when called from `ring`, and otherwise in the next.
    void deliver(Value message);
    /// Tells the run's observers.
    void report(ActivityEvent event);
    Stamp stamp() const;

    /// Before the model's `initialize()`. The stream is this attachment's own.
    virtual void run_started(Random /*random*/) {}
    virtual void ring() {}
    /// After each transition of the model, while its bags can still be read.
    virtual void after_transition() {}
    /// The model leaves the run: it is being removed, or the run is over.
    virtual void run_ended() noexcept {}

private:
    friend Atomic;
    friend RootCoordinator;
    friend Simulator;
    friend detail::Assembly;

    Atomic& model_;
    Attachment* previous_;
};

}  // namespace devs
