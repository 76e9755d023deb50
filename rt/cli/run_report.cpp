#include <rt/cli/program.hpp>
#include <rt/cli/run_report.hpp>
#include <rt/platform/stop_signals.hpp>

#include <fmt/format.h>

#include <iostream>

namespace rt::cli {
namespace {

/// Counts troubles of one kind, and passes on ever fewer.
class ThinnedWarning {
public:
    template <class Describe>
    void operator()(Time time, Describe describe) {
        if (++count_ != next_) return;
        next_ *= 10;
        warn(fmt::format("at {} s: {}{}", devs::format_seconds(time), describe(),
                         count_ == 1 ? "" : fmt::format(" ({} so far)", count_)));
    }

private:
    std::uint64_t count_ = 0;
    std::uint64_t next_ = 1;
};

// To three digits, which is what the histograms hold.
std::string rounded(Duration duration) {
    Duration unit{1};
    while (duration / unit >= 1000) unit *= 10;
    return devs::format_duration((duration + unit / 2) / unit * unit);
}

std::string percentiles_of(const Histogram& samples, std::string_view noun) {
    if (samples.count() == 0) return counted(0, noun);
    return fmt::format("p50 {}, p99 {}, p99.9 {}, max {} ({})", rounded(samples.percentile(50)),
                       rounded(samples.percentile(99)), rounded(samples.percentile(99.9)), rounded(samples.max()),
                       counted(samples.count(), noun));
}

}  // namespace

void warn_of_troubles(ExecutorOptions& options) {
    if (options.late != Late::fail) {
        const char* remedy = options.late == Late::slip ? "slips" : "catches up";
        options.on_late = [remedy, warning = ThinnedWarning{}](Time time, Duration lateness) mutable {
            warning(time, [&] { return fmt::format("the run is {} late, and {}", rounded(lateness), remedy); });
        };
    }
    options.on_expired = [warning = ThinnedWarning{}](const devs::Port& port, Time time, Duration age) mutable {
        warning(time, [&] {
            return fmt::format("output \"{}\" has expired at an age of {}, and is held back", port.name(),
                               rounded(age));
        });
    };
    options.on_missed = [warning = ThinnedWarning{}](const devs::Port& activity, Time time) mutable {
        warning(time, [&] { return fmt::format("activity \"{}\" has missed its deadline", activity.path()); });
    };
}

std::function<void(Time, Time)> overdue_line_warning() {
    return [warning = ThinnedWarning{}](Time wanted, Time now) mutable {
        warning(now, [&] {
            return fmt::format("a line for {} s has come too late, and is fed now", devs::format_seconds(wanted));
        });
    };
}

void report_troubles(const Statistics& statistics) {
    std::string totals;
    const auto add = [&](std::uint64_t count, std::string_view noun) {
        if (count != 0) totals += (totals.empty() ? "" : ", ") + counted(count, noun);
    };
    add(statistics.late_instants, "late instant");
    add(statistics.activity_misses, "missed deadline");
    add(statistics.expired_outputs, "expired output");
    if (!totals.empty()) warn("the run had " + totals);
}

void report_statistics(const Statistics& statistics) {
    const auto row = [](std::string_view name, const std::string& figures) {
        std::cerr << fmt::format("{:<16}{}\n", name, figures);
    };
    row("lateness", percentiles_of(statistics.lateness, "instant"));
    row("input latency", percentiles_of(statistics.input_latency, "input"));
    row("late instants", fmt::format("{}, slipped by {}", statistics.late_instants, rounded(statistics.slipped)));
    row("activities",
        fmt::format("{} done, {} missed, {} cancelled, on {}", statistics.activity_results, statistics.activity_misses,
                    statistics.activity_cancels, counted(statistics.workers, "worker")));
    row("expired outputs", std::to_string(statistics.expired_outputs));
    row("input queue",
        fmt::format("high water {}, {} left at the end", statistics.input_high_water, statistics.inputs_left));
}

void report_stop(int signal, Time time) {
    std::cerr << fmt::format("stopped by {} at {} s\n", platform::signal_name(signal), devs::format_seconds(time));
}

}  // namespace rt::cli
