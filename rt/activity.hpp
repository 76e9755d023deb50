#pragma once

#include <rt/host.hpp>

#include <functional>
#include <optional>

namespace rt {

using devs::Duration;

struct ActivitySettings {
    /// A result that comes sooner is held until this long after the start.
    Duration min{};
    /// With no result by then, the model gets a miss instead.
    Duration max = devs::infinity;
    /// How long a run takes in virtual time.
    Duration duration{};
    Placement placement = Placement::pool;
};

/// The part of `Activity` that does not depend on its types.
class ActivityBase : public devs::Attachment {
public:
    ~ActivityBase() override;

    /// In `external`: the result has come.
    bool done() const { return outcome_ == devs::ActivityEvent::result && has_outcome(); }
    /// In `external`: the deadline has passed with no result, and none will come.
    bool missed() const { return outcome_ == devs::ActivityEvent::miss && has_outcome(); }
    /// A run was started, and has had no outcome yet.
    bool working() const { return working_; }

    /// Stops waiting for the current run, if there is one. Its stop token is stopped and its result discarded.
    void cancel();
    /// ψ: ties the current run to the value that `state` has now. A transition that changes it cancels the run.
    template <class State>
    void during(const State& state) {
        still_in_state_ = [&state, value = state] { return state == value; };
    }
    template <class State>
    void during(const State&&) = delete;

    const ActivitySettings& settings() const { return settings_; }
    void set_settings(const ActivitySettings& settings);
    void configure(devs::Params& settings) override;
    devs::Port& port() override { return port_; }
    const devs::Port& port() const { return port_; }

    // For hosts.

    /// The launched job has ended.
    void finish();
    /// Whether the launched job's result is still awaited.
    bool awaited() const { return in_flight_ && !abandoned_; }
    /// Before `finish`: how long the job ran, on a worker or inline.
    Duration job_time() const { return job_->took_; }
    virtual const devs::MessageType& result_type() const = 0;
    /// Before `finish`: the job's result, or nothing if it threw.
    virtual std::optional<devs::Slot> job_result() const = 0;
    std::exception_ptr job_error() const { return job_->error(); }
    /// Before `finish`: gives the job a result in place of running it.
    virtual void set_job_result(devs::Value result) = 0;

protected:
    ActivityBase(devs::Atomic& model, std::string_view name, std::shared_ptr<Job> job,
                 const ActivitySettings& settings);

    /// The input is ready for `load_job`.
    void begin();
    Job& job() const { return *job_; }
    [[noreturn]] void fail_without_result() const;

private:
    virtual void load_job() = 0;
    virtual void take_job_result() = 0;

    void run_started(devs::Random random) override;
    void ring() override;
    void after_transition() override;
    void run_ended() noexcept override;
    bool has_outcome() const;
    void launch_if_free();
    void conclude(devs::ActivityEvent outcome);
    void announce(devs::ActivityEvent event);

    devs::In<devs::ActivityEvent> port_;
    ActivitySettings settings_;
    std::shared_ptr<Job> job_;
    Host* host_ = nullptr;
    std::vector<ActivityBase*> family_;  // The model's activities, of which at most one is in flight.
    std::function<bool()> still_in_state_;
    std::exception_ptr error_;
    devs::Time started_at_;
    Placement placement_ = Placement::simulated;
    devs::ActivityEvent outcome_ = devs::ActivityEvent::cancel;
    mutable bool outcome_seen_ = false;
    bool working_ = false;
    bool queued_ = false;     // Started, but an earlier run has yet to end.
    bool in_flight_ = false;  // The host has the job.
    bool abandoned_ = false;  // What it brings back is not wanted.
    bool finished_ = false;   // The job holds the wanted result.
};

/// Real computation beside the simulation, as a member of an atomic model. Its end reaches the model as an input.
///
/// The function takes an `Input`, and optionally a `Work&`. It may run on another thread, so it must not refer to
/// the model. What it captures is its workspace, which lasts from run to run; no two runs overlap.
template <class Input, class Result>
class Activity final : public ActivityBase {
public:
    template <class Function>
    Activity(devs::Atomic& model, std::string_view name, Function function, const ActivitySettings& settings = {})
        : ActivityBase{model, name, std::make_shared<JobOf<Function>>(std::move(function)), settings} {}

    /// Starts a run, in a transition or `initialize()`. Any activity of this model that is working is cancelled.
    Activity& start(Input input) {
        input_ = std::move(input);
        begin();
        return *this;
    }

    /// The latest result that came.
    const Result& result() const {
        if (!result_) fail_without_result();
        return *result_;
    }
    Result& result() { return const_cast<Result&>(std::as_const(*this).result()); }

    const devs::MessageType& result_type() const override { return devs::message_type<Result>; }
    std::optional<devs::Slot> job_result() const override {
        return typed_job().result ? std::optional{devs::Slot::of(*typed_job().result)} : std::nullopt;
    }
    void set_job_result(devs::Value result) override { typed_job().result = std::move(result.as<Result>()); }

private:
    struct TypedJob : Job {
        std::optional<Input> input;
        std::optional<Result> result;
    };

    template <class Function>
    struct JobOf final : TypedJob {
        explicit JobOf(Function given) : function{std::move(given)} {}

        void compute() override {
            if constexpr (std::is_invocable_v<Function&, Input&&, Work&>) {
                this->result = function(std::move(*this->input), this->work_);
            } else {
                this->result = function(std::move(*this->input));
            }
        }

        Function function;
    };

    TypedJob& typed_job() const { return static_cast<TypedJob&>(job()); }
    void load_job() override {
        typed_job().input = std::move(input_);
        typed_job().result.reset();
    }
    void take_job_result() override { result_ = std::move(typed_job().result); }

    std::optional<Input> input_;
    std::optional<Result> result_;
};

}  // namespace rt
