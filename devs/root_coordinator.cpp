#include <devs/attachment.hpp>
#include <devs/dynamic.hpp>
#include <devs/engine/assembly.hpp>
#include <devs/engine/coordinator_steps.hpp>
#include <devs/engine/router.hpp>
#include <devs/error.hpp>
#include <devs/root_coordinator.hpp>

#include <fmt/format.h>

namespace devs {

using detail::Phase;

RootCoordinator::RootCoordinator(Model& model, Options options)
    : run_{std::make_unique<detail::RunState>(model, std::move(options))},
      top_{std::make_unique<Coordinator>(*run_, nullptr)} {
    if (model.parent_) throw ModelError{fmt::format("{} is a component: run its top model", model.label())};
    if (model.has_run_) throw ModelError{"this model has already been in a run: build a new one"};
    if (run_->now < Time{} || run_->now == never)
        throw ModelError{"a run starts at a finite time that is not negative"};
    try {
        detail::Assembly{*run_}.install(model, *top_);
        run_->phase = Phase::transitions;
        top_->initialize(run_->now);
        run_->phase = Phase::between_steps;
        restructure();
    } catch (...) {
        detail::Assembly{*run_}.release(model);
        throw;
    }
}

RootCoordinator::~RootCoordinator() {
    if (run_->top) detail::Assembly{*run_}.release(*run_->top);
}

Model& RootCoordinator::model() const { return *run_->top; }
Time RootCoordinator::now() const { return run_->now; }
Time RootCoordinator::next_model_time() const { return top_->next; }
Stamp RootCoordinator::stamp() const { return run_->stamp(); }

Time RootCoordinator::next_time() {
    if (!run_->unsettled.empty()) [[unlikely]]
        settle();
    return scheduled_time();
}

[[gnu::always_inline]] inline Time RootCoordinator::scheduled_time() {
    const Time scheduled = std::min(top_->next, run_->alarms.next_time());
    return run_->inputs.empty() ? scheduled : run_->now;
}

void RootCoordinator::inject_value(Port& port, Value message) {
    if (!run_->unsettled.empty()) settle();
    if (port.direction_ != Direction::input || port.owner_->run_ != run_.get()) {
        throw ModelError{fmt::format("cannot inject on \"{}\": it is not an input in this run", port.path())};
    }
    run_->queue_input(port, std::move(message));
}

void RootCoordinator::on_output_slot(const Port& port, std::function<void(Slot)> listener) {
    if (port.direction_ != Direction::output || port.owner_ != run_->top) {
        throw ModelError{fmt::format("cannot listen to \"{}\": it is not an output of the top model", port.path())};
    }
    check_ready();
    listeners_.push_back({&port, [listener = std::move(listener)](const Port&, Slot message) { listener(message); }});
}

void RootCoordinator::on_output(std::function<void(const Port&, Slot)> listener) {
    check_ready();
    listeners_.push_back({nullptr, std::move(listener)});
}

bool RootCoordinator::step() { return run_through(never - Duration{1}, /*single_step=*/true); }

void RootCoordinator::run() { run_through(never - Duration{1}, false); }

void RootCoordinator::run_until(Time end) { end == never ? run() : run_to(end, end); }

void RootCoordinator::run_before(Time time) { time == never ? run() : run_to(time, time - Duration{1}); }

void RootCoordinator::run_to(Time end, Time last_step) {
    if (end < run_->now) {
        throw RunError{fmt::format("synchronisation error: cannot go back from {} s to {} s", format_seconds(run_->now),
                                   format_seconds(end))};
    }
    run_through(last_step, false);
    move_clock(end);
}

void RootCoordinator::check_ready() const {
    if (run_->phase == Phase::failed) throw RunError{"this run has failed, and cannot go on"};
    if (run_->phase != Phase::between_steps) throw Error{"a run cannot be stepped or changed from inside a step"};
}

inline void RootCoordinator::move_clock(Time time) {
    if (time != run_->now) run_->step = 0;
    run_->now = time;
}

[[gnu::always_inline]] inline void RootCoordinator::begin_step(Time time) {
    move_clock(time);
    run_->phase = Phase::sending;
    run_->messages_left = run_->options.max_messages_in_step;
}

void RootCoordinator::run_step(Time now) {
    detail::RunState& run = *run_;
    begin_step(now);
    const bool has_input = !run.inputs.empty() || run.alarms.has_due(now);
    if (has_input) take_input();
    if (run.classic) return run_classic_step(has_input);
    if (top_->next == now) top_->output(now);
    run.phase = Phase::transitions;
    top_->transition(now);
}

// Most steps only send and transition, so this loop leaves out every other test until a step is eventful.
// It leaves its last step for `end_step`, as `run_step` does.
[[gnu::noinline]] void RootCoordinator::run_plain_steps(Time last) {
    detail::RunState& run = *run_;
    Coordinator& top = *top_;
    for (Time now = top.next;; now = top.next) {
        begin_step(now);
        top.step_alone(now);
        if (run.eventful || top.next > last) [[unlikely]]
            return;
        ++run.step;
    }
}

[[gnu::always_inline]] inline void RootCoordinator::end_step() {
    detail::RunState& run = *run_;
    if (!run.outputs.empty()) publish_outputs();
    if (!run.messages.empty()) run.messages.clear();
    run.phase = Phase::between_steps;
    if (!run.restructuring.empty()) restructure();
    run.eventful = false;
    ++run.step;
}

bool RootCoordinator::run_through(Time end, bool single_step) {
    check_ready();
    detail::RunState& run = *run_;
    try {
        if (!run.unsettled.empty()) [[unlikely]]
            settle();
        for (Time time = scheduled_time(); time <= end; time = scheduled_time()) {
            const Time alarm = run.alarms.next_time();
            if (run.classic || run.observed || !run.inputs.empty() || alarm == time) {
                run_step(time);
            } else {
                run_plain_steps(single_step ? Time::min() : std::min(end, alarm - Duration{1}));
            }
            end_step();
            if (single_step) return true;
        }
    } catch (...) {
        run_->phase = Phase::failed;
        throw;
    }
    return false;
}

void RootCoordinator::take_input() {
    detail::RunState& run = *run_;
    while (run.alarms.has_due(run.now)) {
        auto& attachment = static_cast<Attachment&>(run.alarms.pop());
        ringing_.push_back(&attachment);
    }
    // Alarms were set in the order of the transitions, which depends on what was merged.
    if (run.observed && ringing_.size() > 1) {
        std::sort(ringing_.begin(), ringing_.end(),
                  [](Attachment* a, Attachment* b) { return a->port().path() < b->port().path(); });
    }
    for (Attachment* attachment : ringing_) {
        try {
            run.enter(&attachment->model());
            attachment->ring();
            run.enter(nullptr);
        } catch (...) {
            run.fail_with_current(attachment->model());
        }
    }
    ringing_.clear();
    for (auto& input : run.inputs) detail::Router::inject(run, *input.port, run.messages.adopt(input.message));
    run.inputs.clear();
}

// Input from outside is a step of its own, which comes before the imminent models.
void RootCoordinator::run_classic_step(bool has_input) {
    detail::RunState& run = *run_;
    Simulator* sender = has_input ? nullptr : &top_->select(run.now);
    if (sender) top_->output_of(*sender, run.now);
    run.phase = Phase::transitions;
    if (sender) sender->parent_->transition_alone(*sender, run.now, true);
    for (const detail::Delivery& delivery : run.singles) {
        Simulator& receiver = detail::Router::simulator_of(*delivery.port);
        detail::Router::fill(*delivery.port, delivery.message);
        receiver.parent_->transition_alone(receiver, run.now, false);
    }
    run.singles.clear();
}

void RootCoordinator::publish_outputs() {
    for (const detail::Delivery& output : run_->outputs) {
        for (const Listener& listener : listeners_) {
            if (!listener.port || listener.port == output.port) listener.call(*output.port, output.message);
        }
    }
    run_->outputs.clear();
}

void RootCoordinator::restructure() {
    const auto place = [](const Dynamic* model) {
        std::vector<std::uint32_t> indices;
        for (const Model* level = model; level->parent_; level = level->parent_) indices.push_back(level->index_);
        std::reverse(indices.begin(), indices.end());
        return std::pair{-std::ssize(indices), indices};
    };
    // The innermost go first, since an outer model may remove them and they may ask it to. Equals go as declared.
    std::vector<Dynamic*>& requests = run_->restructuring;
    for (std::size_t sorted = 0; !requests.empty();) {
        if (requests.size() > std::max<std::size_t>(sorted, 1)) {
            std::sort(requests.begin(), requests.end(),
                      [&](const Dynamic* a, const Dynamic* b) { return place(a) > place(b); });
        }
        Dynamic& model = *requests.back();
        requests.pop_back();
        sorted = requests.size();
        model.requested_ = false;
        // A loop that replaces its models never brings one of them to the limit on transitions.
        if (std::exchange(model.last_change_, run_->now) != run_->now) model.changes_in_instant_ = 0;
        if (const std::uint32_t limit = run_->options.max_transitions_in_instant; ++model.changes_in_instant_ > limit) {
            run_->fail(model,
                       fmt::format("more than {} changes of structure in one instant: time cannot advance", limit));
        }
        try {
            model.restructure();
        } catch (...) {
            run_->fail_with_current(model);
        }
        start_new_components();
    }
}

void RootCoordinator::settle() {
    if (run_->phase != Phase::between_steps) return;
    start_new_components();
    restructure();
}

void RootCoordinator::start_new_components() {
    run_->phase = Phase::transitions;
    try {
        for (Dynamic* model : run_->unsettled) {
            for (Model* component : model->newcomers_) {
                detail::Assembly{*run_}.install(*component, *model->coordinator_);
                model->coordinator_->start_child(detail::Router::processor_of(*component), run_->now);
            }
            model->newcomers_.clear();
            model->unsettled_ = false;
        }
    } catch (...) {
        run_->phase = Phase::failed;
        throw;
    }
    run_->unsettled.clear();
    run_->phase = Phase::between_steps;
}

}  // namespace devs
