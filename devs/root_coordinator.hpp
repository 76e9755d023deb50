#pragma once

#include <devs/atomic.hpp>
#include <devs/coupled.hpp>
#include <devs/options.hpp>

#include <functional>
#include <memory>

namespace devs {

/// Drives a model in simulated time. One thread at a time may use it. After a `RunError` it refuses further steps.
class RootCoordinator {
public:
    /// Merges the groups, resolves the routes and initialises every model. A model can be run once.
    explicit RootCoordinator(Model& model, Options options = {});
    RootCoordinator(const RootCoordinator&) = delete;
    RootCoordinator& operator=(const RootCoordinator&) = delete;
    ~RootCoordinator();

    Model& model() const;
    Time now() const;
    /// The stamp of the step that is running or, between steps, of one that would run at `now()`.
    Stamp stamp() const;
    /// The time of the next step: `now()` if input is waiting, and `never` if nothing is scheduled.
    Time next_time();
    /// The top model's tn, which leaves out waiting input and activities.
    Time next_model_time() const;

    /// Queues a message for the next step, which then runs at `now()`. The port may be any input of any model.
    template <class T>
    void inject(In<T>& port, std::type_identity_t<T> message) {
        inject_value(port, Value::of<T>(std::move(message)));
    }
    void inject_value(Port& port, Value message);

    /// Runs one step, or returns false if nothing is scheduled.
    bool step();
    /// Runs until nothing is scheduled.
    void run();
    /// Runs every step up to and including `end`, and moves the clock there.
    void run_until(Time end);
    void run_until(Duration end) { run_until(Time{end}); }
    /// Runs every step before `time` and moves the clock there, so that input can join the first step at that time.
    void run_before(Time time);
    void run_before(Duration time) { run_before(Time{time}); }

    /// Listens to one output of the top model. Listeners are called at the end of the step, and may inject.
    template <class T, class Listener>
    void on_output(const Out<T>& port, Listener listener) {
        on_output_slot(port, [listener = std::move(listener)](Slot message) mutable { listener(message.as<T>()); });
    }
    void on_output_slot(const Port& port, std::function<void(Slot)> listener);
    /// Listens to all of them, in the order of sending.
    void on_output(std::function<void(const Port&, Slot)> listener);

private:
    struct Listener {
        const Port* port;  // Null for all.
        std::function<void(const Port&, Slot)> call;
    };

    void check_ready() const;
    bool run_through(Time end, bool single_step);
    void run_to(Time end, Time last_step);
    Time scheduled_time();
    void move_clock(Time time);
    void begin_step(Time time);
    void run_step(Time now);
    void run_plain_steps(Time last);
    void end_step();
    void run_classic_step(bool has_input);
    void take_input();
    void publish_outputs();
    void restructure();
    void settle();
    void start_new_components();

    std::unique_ptr<detail::RunState> run_;
    std::unique_ptr<Coordinator> top_;
    std::vector<Listener> listeners_;
    std::vector<Attachment*> ringing_;
};

}  // namespace devs
