#include <bench/engine/experiment.hpp>
#include <bench/stopwatch.hpp>
#include <devs/error.hpp>
#include <rt/platform/usage.hpp>

#include <fmt/format.h>

namespace bench {
namespace {

/// A first run that is shorter than this only warms up. In a longer one, cold caches make no difference.
constexpr Duration short_run = std::chrono::milliseconds{100};

struct TimedRun {
    Duration build{};
    Duration run{};
    double bytes = 0;
    Tally tally;
};

TimedRun run_once(const Experiment& experiment, const Settings& settings) {
    TimedRun timed;
    rt::platform::trim_heap();
    const auto heap_before = static_cast<double>(rt::platform::heap_in_use());

    const Instant start = wall_time();
    devs::Coupled top;
    experiment.build(top, timed.tally);
    devs::RootCoordinator root{top, settings.run_options()};
    timed.build = wall_time() - start;

    Tally expected;
    timed.run = time_of([&] { expected = experiment.run(root, timed.tally); });
    timed.bytes = static_cast<double>(rt::platform::heap_in_use()) - heap_before;
    verify_count("internal transitions", timed.tally.internal, expected.internal);
    verify_count("messages received", timed.tally.received, expected.received);
    return timed;
}

}  // namespace

void check_size(std::int64_t count, std::string_view what) {
    if (count > most_models)
        throw devs::ModelError{fmt::format("these sizes make {} {}: the limit is {}", count, what, most_models)};
}

Row measure_experiment(const Experiment& experiment, const Settings& settings) {
    check_size(experiment.atomic_models, "atomic models");

    TimedRun timed = run_once(experiment, settings);
    if (timed.build + timed.run < short_run) timed = run_once(experiment, settings);
    std::vector<Duration> builds{timed.build};
    std::vector<Duration> runs{timed.run};
    while (std::ssize(runs) < settings.repeats) {
        timed = run_once(experiment, settings);
        builds.push_back(timed.build);
        runs.push_back(timed.run);
    }

    const Duration run = median(runs);
    const auto [fastest, slowest] = std::minmax_element(runs.begin(), runs.end());
    const auto models = static_cast<double>(experiment.atomic_models);
    const auto internal = static_cast<double>(timed.tally.internal);
    Row row;
    row.add("build_ms", to_milliseconds(median(builds)));
    row.add("run_ms", to_milliseconds(run));
    row.add("fastest_run_ms", to_milliseconds(*fastest));
    row.add("slowest_run_ms", to_milliseconds(*slowest));
    row.add("transition_ns", static_cast<double>(run.count()) / internal);
    row.add("models", models);
    row.add("internal", internal);
    row.add("events", static_cast<double>(timed.tally.received));
    // The allocator counts the few blocks that it caches as in use, which would falsify a small model's figure.
    if (timed.bytes > 0 && models >= 1000) row.add("bytes_per_model", timed.bytes / models);
    return row;
}

}  // namespace bench
