#include <bench/percentiles.hpp>
#include <bench/realtime/trial.hpp>
#include <rt/platform/usage.hpp>

#include <thread>

namespace bench {
namespace {

struct Series {
    Latencies latencies;
    Usage usage;

    void take_turn(const Trial& trial, Pace pace) {
        const std::int64_t warm_up = warm_up_for(pace);
        pace.count += warm_up;
        Latencies turn;
        usage.add([&] { turn = trial(pace); });
        verify_count("samples", std::ssize(turn), pace.count);
        latencies.insert(latencies.end(), turn.begin() + warm_up, turn.end());
    }
    void report(Row& row, const std::string& prefix) const {
        add_percentiles(row, latencies, prefix);
        row.add(prefix + "cpu_percent", usage.cpu_percent());
    }
};

}  // namespace

void Usage::add(const std::function<void()>& action) {
    const Duration cpu_before = rt::platform::process_cpu_time();
    wall += time_of(action);
    cpu += rt::platform::process_cpu_time() - cpu_before;
}

Row measure_trials(Pace pace, const Settings& settings, const Trial& ours, const Trial& baseline) {
    Series our_series;
    Series baseline_series;
    for (std::int64_t turns = std::min<std::int64_t>(settings.repeats, pace.count), left = pace.count; turns > 0;
         --turns) {
        const Pace turn{left / turns, pace.period};
        our_series.take_turn(ours, turn);
        if (baseline) baseline_series.take_turn(baseline, turn);
        left -= turn.count;
    }
    Row row;
    row.add("samples", static_cast<double>(our_series.latencies.size()));
    our_series.report(row, "");
    if (baseline) baseline_series.report(row, "baseline_");
    return row;
}

void add_percentiles(Row& row, Latencies latencies, const std::string& prefix) {
    std::sort(latencies.begin(), latencies.end());
    for (const Percentile& percentile : percentiles) {
        const std::size_t rank = (latencies.size() * percentile.per_mille + 999) / 1000;
        row.add(prefix + std::string{percentile.key}, to_microseconds(latencies.at(rank - 1)));
    }
}

std::vector<Instant> send_on_schedule(Pace pace, const std::function<void(int)>& send) {
    std::vector<Instant> sent(static_cast<std::size_t>(pace.count));
    Schedule schedule{pace.period};
    for (int index = 0; index < pace.count; ++index) {
        std::this_thread::sleep_until(schedule.next_due());
        schedule.send([&](Instant counted_from) {
            send(index);
            sent[index] = counted_from;
        });
    }
    return sent;
}

Latencies latencies_between(const std::vector<Instant>& sent, const std::vector<Instant>& arrived) {
    verify_count("arrivals", std::ssize(arrived), std::ssize(sent));
    Latencies latencies(sent.size());
    std::transform(arrived.begin(), arrived.end(), sent.begin(), latencies.begin(), std::minus{});
    return latencies;
}

}  // namespace bench
