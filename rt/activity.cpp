#include <devs/error.hpp>
#include <devs/params.hpp>
#include <rt/activity.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace rt {

using devs::ActivityEvent;

namespace {

devs::Time later_by(devs::Time time, Duration delay) {
    return delay >= devs::never - time ? devs::never : time + delay;
}

}  // namespace

ActivityBase::ActivityBase(devs::Atomic& model, std::string_view name, std::shared_ptr<Job> job,
                           const ActivitySettings& settings)
    : Attachment{model}, port_{model, name}, job_{std::move(job)} {
    set_settings(settings);
}

ActivityBase::~ActivityBase() { ActivityBase::run_ended(); }

void ActivityBase::set_settings(const ActivitySettings& settings) {
    if (settings.min < Duration::zero() || settings.duration < Duration::zero() || settings.min > settings.max) {
        throw devs::ModelError{
            fmt::format("activity \"{}\" needs 0 <= min <= max, and a duration that is not negative", port_.name())};
    }
    settings_ = settings;
}

void ActivityBase::configure(devs::Params& settings) {
    const ActivitySettings given{
        .min = settings.get<Duration>("min", settings_.min),
        .max = settings.get<Duration>("max", settings_.max),
        .duration = settings.get<Duration>("duration", settings_.duration),
        .placement = static_cast<Placement>(settings.choose("placement", {"pool", "inline", "simulated"},
                                                            static_cast<std::size_t>(settings_.placement)))};
    if (given.min > given.max)
        settings.fail(settings.has("min") ? "min" : "max", "the window's min is later than its max");
    settings_ = given;
}

void ActivityBase::run_started(devs::Random random) {
    job_->activity_ = this;
    job_->work_ = {job_->stop_.get_token(), random};
    host_ = dynamic_cast<Host*>(model().environment());
    if (host_) placement_ = host_->place(settings_.placement);
    for (Attachment* attachment : model().attachments()) {
        if (auto* activity = dynamic_cast<ActivityBase*>(attachment)) family_.push_back(activity);
    }
}

void ActivityBase::run_ended() noexcept {
    job_->activity_ = nullptr;
    job_->request_stop();
}

void ActivityBase::begin() {
    if (job_->activity_ != this) {
        throw devs::Error{fmt::format("activity \"{}\" can start only in a transition or initialize()", port_.name())};
    }
    for (ActivityBase* activity : family_) activity->cancel();
    working_ = true;
    started_at_ = model().now();
    announce(ActivityEvent::start);
    if (placement_ == Placement::simulated) {
        return set_alarm(later_by(started_at_, std::clamp(settings_.duration, settings_.min, settings_.max)));
    }
    set_alarm(later_by(started_at_, settings_.max));
    queued_ = true;
    launch_if_free();
}

void ActivityBase::launch_if_free() {
    if (!queued_ || std::any_of(family_.begin(), family_.end(), [](ActivityBase* other) { return other->in_flight_; }))
        return;
    if (job_->stop_.stop_requested()) {
        job_->stop_ = {};
        job_->work_.stop = job_->stop_.get_token();
    }
    load_job();
    queued_ = abandoned_ = false;
    in_flight_ = true;
    host_->launch(job_, placement_);
}

void ActivityBase::finish() {
    in_flight_ = false;
    if (job_->error_) {
        // Thrown from `ring`, so that it fails the run like any exception of this model.
        error_ = job_->error_;
        return set_alarm(model().now());
    }
    if (!abandoned_) {
        finished_ = true;
        set_alarm(std::max(model().now(), later_by(started_at_, settings_.min)));
    }
    for (ActivityBase* activity : family_) activity->launch_if_free();
}

void ActivityBase::ring() {
    if (placement_ == Placement::simulated && settings_.duration <= settings_.max) {
        load_job();
        job_->run();
        error_ = job_->error_;
        finished_ = true;
    }
    if (error_) std::rethrow_exception(error_);
    if (finished_) take_job_result();
    conclude(finished_ ? ActivityEvent::result : ActivityEvent::miss);
    deliver(devs::Value::of(outcome_));
}

void ActivityBase::cancel() {
    // An outcome that is already in this step's bag belongs to the state that is being left.
    outcome_ = ActivityEvent::cancel;
    still_in_state_ = nullptr;
    if (!working_) return;
    cancel_alarm();
    conclude(ActivityEvent::cancel);
}

void ActivityBase::conclude(ActivityEvent outcome) {
    if (in_flight_ && !std::exchange(abandoned_, true)) job_->request_stop();
    working_ = queued_ = finished_ = false;
    outcome_seen_ = false;
    outcome_ = outcome;
    announce(outcome);
}

void ActivityBase::announce(ActivityEvent event) {
    report(event);
    if (host_) host_->note(stamp(), *this, event);
}

// In a confluent transition, `internal` may have left the state before `external` looks.
bool ActivityBase::has_outcome() const {
    if (port_.empty()) return false;
    outcome_seen_ = outcome_seen_ || !still_in_state_ || still_in_state_();
    return outcome_seen_;
}

void ActivityBase::after_transition() {
    if (still_in_state_ && !still_in_state_()) cancel();
}

void ActivityBase::fail_without_result() const {
    throw devs::Error{fmt::format("activity \"{}\" has given no result: ask done() first", port_.name())};
}

}  // namespace rt
