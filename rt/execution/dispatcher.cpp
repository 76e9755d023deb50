#include <devs/error.hpp>
#include <rt/execution/dispatcher.hpp>
#include <rt/execution/spin_tuner.hpp>
#include <rt/journal.hpp>

#include <fmt/format.h>

namespace rt::detail {
namespace {

using namespace std::chrono_literals;

/// A busy or spinning executor lets the context's other handlers run this often.
constexpr Duration turn_length = 100us;
/// Adapters are not polled this close to a deadline, where the system call would make the event late.
constexpr Duration poll_margin = 5us;

// Executors that share a thread share its wake-up delay, and its budget.
SpinTuner& this_threads_tuner() {
    thread_local SpinTuner tuner;
    return tuner;
}

const devs::Atomic* first_timed_model(const devs::Model& model) {
    if (const devs::Atomic* atomic = model.as_atomic())
        return atomic->simulator().next_time() == devs::never ? nullptr : atomic;
    for (const devs::Model* component : model.as_coupled()->components()) {
        if (const devs::Atomic* found = first_timed_model(*component)) return found;
    }
    return nullptr;
}

}  // namespace

void Dispatcher::advance() {
    Instant now = clock_.now();
    for (const Instant yield_at = now + turn_length;;) {
        // The clock is read before the inbox, so whatever arrived before `now` is on the agenda.
        if (inbox_->has_news()) read_inbox();
        input_noticed_ = false;
        if (inbox_->stop_requested() || error_) return close();
        if (held_back_) {
            if (draining_) return close();
            held_back_ = !adapters_agree(&Adapter::may_begin);
            if (held_back_ && !wait(Instant::max(), now, yield_at)) return;
            if (!held_back_) timeline_.slip(root_.now(), now = clock_.now());
            continue;
        }

        const Time scheduled = root_.next_time();
        const Time awaited = std::max(agenda_.next_time(), root_.now());
        const Time time = std::min(scheduled, awaited);
        if (time == devs::never && until_ == devs::never && inbox_->is_spent() && in_flight_.empty() &&
            adapters_agree(&Adapter::may_end))
            return close();
        if (!periodic_ && root_.next_model_time() != devs::never && root_.next_model_time() > root_.now())
            refuse_timed_model();

        const Time next = std::min(time, until_);
        const Instant deadline =
            timeline_.paused() && until_ > root_.now() ? Instant::max() : timeline_.deadline_of(next);
        // Something that has arrived is due, even if it came after the clock was read.
        if (deadline > now && deadline != Instant::max() && agenda_.first_arrival() != Instant::max())
            now = clock_.now();
        if (deadline > now) {
            if (!wait(deadline, now, yield_at)) return;
            if (now < deadline || inbox_->has_news() || input_noticed_) continue;
        }
        // Prompt input goes ahead at once; after a stall, another adapter may hold input that came sooner.
        if ((next < awaited || now - deadline > turn_length) && poll_adapters(deadline, now)) continue;
        if (time > until_) {
            root_.run_until(std::max(until_, root_.now()));
            if (draining_ || adapters_agree(&Adapter::may_end)) return close();
            overtime_ = true;
            if (!wait(Instant::max(), now, yield_at)) return;
            continue;
        }
        dispatch(time, scheduled == time, overtime_ ? Duration::zero() : now - deadline, now);
        now = clock_.now();
        if (now >= yield_at) return yield();
    }
}

void Dispatcher::read_inbox() {
    agenda_.take_from(*inbox_, orders_);
    statistics_.input_high_water = std::max(statistics_.input_high_water, agenda_.size());
    for (const Order& order : orders_) {
        switch (order.kind) {
            case Order::drain:
                draining_ = true;
                until_ = std::min(until_, std::max(timeline_.time_of(order.instant), root_.now()));
                timeline_.resume(order.instant);
                break;
            case Order::pause: timeline_.pause(order.instant); break;
            case Order::resume: timeline_.resume(order.instant); break;
            case Order::set_speed: timeline_.set_speed(order.instant, order.speed); break;
        }
    }
    orders_.clear();
}

bool Dispatcher::adapters_agree(bool (Adapter::*question)()) {
    return std::all_of(adapters_.begin(), adapters_.end(), [&](const auto& adapter) { return (*adapter.*question)(); });
}

void Dispatcher::end_by(Time time) {
    until_ = std::min(until_, time);
    notice_input();
}

void Dispatcher::keep_up_with(Time time) {
    timeline_.keep_up_with(time, clock_.now());
    notice_input();
}

// True if that brought input, which may belong before the deadline.
bool Dispatcher::poll_adapters(Instant deadline, Instant now) {
    if (adapters_.empty() || polled_at_ + poll_margin >= deadline) return false;
    for (const auto& adapter : adapters_) adapter->poll();
    polled_at_ = now;
    return input_noticed_;
}

void Dispatcher::dispatch(Time time, bool scheduled, Duration lateness, Instant now) {
    lateness_ = lateness;
    due_at_ = now - lateness;
    if (lateness > options_.tolerance) apply_late_policy(time, lateness, now);
    if (options_.journal || agenda_.size() != 0) {
        root_.run_before(time);
        if (options_.journal) options_.journal->dispatched(root_.stamp(), lateness_);
        agenda_.pop_through(time, [&](Event& event, std::optional<Instant> arrival) {
            if (arrival && event.port) statistics_.input_latency.add(now - *arrival);
            handle(event);
        });
    }
    root_.run_until(time);
    for (const auto& adapter : adapters_) adapter->after_instant();
    unflushed_ = true;
    if (scheduled) statistics_.lateness.add(lateness);
    if (!launches_.empty()) launch_jobs();
    if (agenda_.take_new_room()) {
        for (const auto& adapter : adapters_) adapter->resume();
    }
}

void Dispatcher::apply_late_policy(Time time, Duration lateness, Instant now) {
    ++statistics_.late_instants;
    if (options_.on_late) options_.on_late(time, lateness);
    if (options_.late == Late::fail) {
        throw devs::RunError{fmt::format("at {} s: the run is {} late, past its tolerance of {}",
                                         devs::format_seconds(time), devs::format_duration(lateness),
                                         devs::format_duration(options_.tolerance))};
    }
    if (options_.late == Late::slip) {
        timeline_.slip(time, now);
        statistics_.slipped += lateness;
    }
}

void Dispatcher::handle(Event& event) {
    if (event.port) return root_.inject_value(*event.port, std::move(event.payload));
    const std::shared_ptr<Job> job = std::move(event.payload.as<std::shared_ptr<Job>>());
    in_flight_.back()->ticket = job->ticket;
    std::swap(in_flight_[job->ticket], in_flight_.back());
    in_flight_.pop_back();
    if (!job->activity() || stage_ != Stage::running) return;
    if (options_.journal) options_.journal->finished(root_.stamp(), *job->activity());
    job->activity()->finish();
}

void Dispatcher::launch_jobs() {
    // The pool's jobs go first, so that they run beside the inline ones.
    for (const Placement placement : {Placement::pool, Placement::in_line}) {
        for (Launch& launch : launches_) {
            if (launch.placement != placement) continue;
            if (placement == Placement::pool) {
                pool_.submit(launch.job);
            } else {
                launch.job->run_timed();
                inbox_->post_end_of(launch.job);
            }
            launch.job->ticket = in_flight_.size();
            in_flight_.push_back(std::move(launch.job));
        }
    }
    launches_.clear();
    statistics_.workers = pool_.size();
}

void Dispatcher::catch_breath() {
    if (const std::size_t released = agenda_.take_released()) inbox_->release(released);
    if (std::exchange(unflushed_, false)) {
        if (options_.journal) options_.journal->flush();
        if (options_.on_idle) options_.on_idle();
    }
}

// True to go on in this turn, with `now` brought up to date; false once the next turn is arranged.
bool Dispatcher::wait(Instant deadline, Instant& now, Instant yield_at) {
    catch_breath();
    if (input_noticed_) return true;
    now = clock_.now();
    if (ManualClock* manual = clock_.manual()) {
        if (moves_manual_clock_ && deadline != Instant::max() && in_flight_.empty() && !inbox_->has_news()) {
            manual->advance(std::max(deadline - now, Duration::zero()));
            yield();
            return false;
        }
        return now >= deadline || !inbox_->doze();
    }

    SpinTuner& tuner = this_threads_tuner();
    const bool spins = options_.wait == Wait::spin;
    const bool leads = options_.wait == Wait::precise && deadline != Instant::max();
    // Kept for this deadline, so that input before it does not set the timer anew.
    if (std::exchange(led_deadline_, deadline) != deadline) {
        wake_at_ = leads ? deadline - tuner.lead(now, options_.spin_budget) : deadline;
    }
    if (!spins && now < wake_at_) {
        if (!inbox_->doze()) return true;
        waiter_.set_alarm(wake_at_, [](Duration after) { this_threads_tuner().woke(after); });
        return false;
    }

    const Instant spin_start = now;
    // Giving way just before the deadline would make the event late.
    const Instant stop_at = deadline - turn_length < yield_at ? deadline : yield_at;
    while (now < stop_at && !inbox_->has_news()) {
        if (!adapters_.empty() && now + poll_margin < deadline) {
            for (const auto& adapter : adapters_) adapter->poll();
            polled_at_ = now + poll_margin;
            if (input_noticed_) break;
        }
        now = clock_.now();
    }
    // Time past the deadline was a stall. Paying for it would leave the next events with no lead, and late too.
    if (!spins) tuner.spent(std::max(std::min(now, deadline) - spin_start, Duration::zero()));
    if (now < stop_at || now >= deadline) return true;
    yield();
    return false;
}

void Dispatcher::yield() {
    catch_breath();
    if (!std::exchange(turn_posted_, true)) waiter_.post_turn();
}

void Dispatcher::notice_input() {
    statistics_.input_high_water = std::max(statistics_.input_high_water, agenda_.size());
    input_noticed_ = true;
    if (!in_turn_ && stage_ == Stage::running && !std::exchange(turn_posted_, true)) waiter_.post_turn();
}

bool Dispatcher::is_expired(const devs::Port& port, Duration lifetime) {
    const devs::Stamp stamp = root_.stamp();
    if (std::exchange(aged_step_, stamp) != stamp) age_ = clock_.now() - due_at_;
    if (age_ <= lifetime) return false;
    ++statistics_.expired_outputs;
    if (options_.journal) options_.journal->expired(stamp, port);
    if (options_.on_expired) options_.on_expired(port, stamp.time, age_);
    return true;
}

Placement Dispatcher::place(Placement wanted) const {
    check_reactive("activities");
    return options_.placement.value_or(wanted);
}

// It waits for the end of the instant, so that starting it delays none of the instant's outputs.
void Dispatcher::launch(std::shared_ptr<Job> job, Placement placement) {
    launches_.push_back({std::move(job), placement});
}

void Dispatcher::note(devs::Stamp stamp, const ActivityBase& activity, devs::ActivityEvent event) {
    statistics_.activity_results += event == devs::ActivityEvent::result;
    statistics_.activity_misses += event == devs::ActivityEvent::miss;
    statistics_.activity_cancels += event == devs::ActivityEvent::cancel;
    if (event == devs::ActivityEvent::miss && options_.on_missed) options_.on_missed(activity.port(), stamp.time);
}

void Dispatcher::check_reactive(std::string_view what) const {
    if (!reactive_) throw devs::ModelError{fmt::format("a PeriodicExecutor refuses {}: use a RealTimeExecutor", what)};
}

void Dispatcher::refuse_timed_model() {
    throw devs::RunError{
        fmt::format("{} at {} s: a ReactiveExecutor refuses a positive, finite time advance: use a RealTimeExecutor",
                    first_timed_model(root_.model())->label(), devs::format_seconds(root_.now()))};
}

}  // namespace rt::detail
