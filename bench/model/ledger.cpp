#include <bench/model/ledger.hpp>

namespace bench {

void Ledger::watch(rt::Executor& executor, const devs::Port& answers) {
    executor_ = &executor;
    executor.on_output_slot(answers, [this](devs::Slot) { answer(); });
}

void Ledger::note_sent(std::optional<Instant> moment) {
    const std::lock_guard lock{mutex_};
    sent_.push_back(moment);
}

void Ledger::dispatched(devs::Stamp /*stamp*/, Duration /*lateness*/) {
    collect_taken();
    instant_ = {wall_time(), instant_.idle, profile_.in_engine(), profile_.in_models()};
    if (const std::optional<Instant> since = std::exchange(idle_since_, std::nullopt)) {
        instant_.idle += instant_.at - *since;
        lulls_.push_back({*since, instant_});
    }
    profile_.resume(instant_.at);
}

void Ledger::finished(devs::Stamp /*stamp*/, const rt::ActivityBase& activity) {
    profile_.charge(activity.model(), activity.job_time());
}

void Ledger::flush() {
    if (!idle_since_) idle_since_ = wall_time();
}

// The executor counts the inputs that it takes, and any new ones belong to the latest instant.
void Ledger::collect_taken() {
    for (; taken_ < executor_->statistics().input_latency.count(); ++taken_) {
        std::unique_lock lock{mutex_};
        const std::optional<Instant> sent = sent_.front();
        sent_.pop_front();
        lock.unlock();
        if (sent) awaited_.push_back({*sent, instant_.idle - idle_until(*sent), instant_});
    }
}

// The moments that it is asked for do not decrease.
Duration Ledger::idle_until(Instant moment) {
    while (!lulls_.empty() && lulls_.front().mark.at <= moment) lulls_.pop_front();
    if (lulls_.empty()) return instant_.idle;
    const Lull& lull = lulls_.front();
    return lull.mark.idle - (lull.mark.at - std::max(lull.since, moment));
}

void Ledger::answer() {
    const Instant now = wall_time();
    if (profile_.clock_readings() != 0) profile_.note_engine_time(now);
    collect_taken();
    if (awaited_.empty() && answered_ > warm_up_) ++findings_.extra_outputs;
    for (bool more = true; more && !awaited_.empty(); more = terms_.pairing == Pairing::next) {
        if (++answered_ > warm_up_) settle(awaited_.front(), now);
        if (answered_ == warm_up_) profile_.forget_components();
        awaited_.pop_front();
    }
    if (answered_ == warm_up_ + inputs_) executor_->stop();
    profile_.resume();
}

void Ledger::settle(const Awaited& input, Instant now) {
    const Duration routing = profile_.in_engine() - input.taken.in_engine;
    const Duration model_code = profile_.in_models() - input.taken.in_models;
    const std::array<Duration, share_names.size()> shares{input.wake_up, input.taken.at - input.sent - input.wake_up,
                                                          routing, model_code,
                                                          now - input.taken.at - routing - model_code};
    for (std::size_t i = 0; i < shares.size(); ++i) findings_.shares[i].times.add(shares[i]);
    findings_.latencies.add(now - input.sent);
    ++findings_.inputs;
    if (now - input.sent <= terms_.deadline) return;
    ++findings_.misses;
    ++findings_.shares[static_cast<std::size_t>(std::max_element(shares.begin(), shares.end()) - shares.begin())]
          .misses;
}

Findings Ledger::close(bool interrupted) {
    const Instant now = wall_time();
    collect_taken();
    std::int64_t number = answered_;
    const auto give_up = [&](Instant sent) {
        if (++number <= warm_up_ || now - sent <= terms_.deadline) return;
        findings_.latencies.add(now - sent);
        ++findings_.unanswered;
    };
    for (const Awaited& input : awaited_) give_up(input.sent);
    for (const std::optional<Instant>& sent : sent_) {
        if (sent) give_up(*sent);
    }
    // That includes the inputs for which a full queue never had room.
    if (!interrupted) findings_.unanswered = inputs_ - findings_.inputs;
    findings_.inputs += findings_.unanswered;
    findings_.misses += findings_.unanswered;
    findings_.interrupted = interrupted;
    findings_.components = profile_.components();
    findings_.clock_readings_per_input =
        static_cast<double>(profile_.clock_readings()) / static_cast<double>(std::max<std::int64_t>(number, 1));
    return std::move(findings_);
}

}  // namespace bench
