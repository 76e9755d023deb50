#include <devs/error.hpp>
#include <rt/error_text.hpp>
#include <rt/platform/stop_signals.hpp>
#include <rt/stream/progress.hpp>
#include <rt/sweep/ledger.hpp>
#include <rt/sweep/ranks.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <future>

namespace rt::sweep {
namespace {

using namespace detail;
using Steady = std::chrono::steady_clock;
using Crew = std::vector<std::future<void>>;

// Long enough that an exchange costs nothing beside it, and short enough that a kill loses little.
constexpr std::chrono::milliseconds batch_time{50};
constexpr std::size_t largest_batch = 4096;

Result attempt(const Study& study, std::uint64_t index) {
    try {
        Figures figures = study.run(study.at(index));
        if (figures.size() != study.columns.size())
            throw devs::Error{fmt::format("it gave {} figures for {} columns", figures.size(), study.columns.size())};
        return {index, std::move(figures), {}};
    } catch (...) {
        return {index, {}, text_of_error(std::current_exception())};
    }
}

void work(const Study& study, const Exchange& exchange) {
    for (Batch batch = exchange({}); !batch.empty();) {
        Report report;
        const Steady::time_point end = Steady::now() + batch_time;
        auto next = batch.begin();
        do {
            report.results.push_back(attempt(study, *next++));
        } while (next != batch.end() && Steady::now() < end);
        report.unstarted.assign(next, batch.end());
        report.wanted = std::min(largest_batch, report.results.size() * (Steady::now() < end ? 2 : 1));
        batch = exchange(std::move(report));
    }
}

void hire(Crew& crew, std::size_t jobs, const Study& study, const Exchange& exchange) {
    while (crew.size() < jobs) crew.push_back(std::async(std::launch::async, work, std::cref(study), exchange));
}

// A run cannot be stopped from outside, and may last for hours, so its thread is not waited for.
[[noreturn]] void end_interrupted(Ledger& ledger, const Study& study) {
    const std::uint64_t finished = ledger.flush();
    fmt::print(stderr, "Interrupted after {} of {} runs; {}\n", finished, study.size(),
               ledger.resumable() ? "the same command resumes the sweep" : "with --out, a sweep can be resumed");
    std::_Exit(EXIT_FAILURE);
}

void supervise(Ledger& ledger, const Study& study, Crew& crew, Ranks& ranks, const Exchange& exchange) {
    const platform::StopSignals signals;
    const Steady::duration pause = ranks.count() > 1 ? std::chrono::microseconds{500} : batch_time;
    Progress progress;
    for (Steady::time_point next_flush; !crew.empty() || ranks.others_working();) {
        if (crew.empty()) {
            std::this_thread::sleep_for(pause);
        } else if (crew.back().wait_for(pause) == std::future_status::ready) {
            crew.back().get();
            crew.pop_back();
        }
        ranks.serve(exchange);
        if (Steady::now() < next_flush) continue;
        next_flush = Steady::now() + batch_time;
        progress.clear();
        if (platform::StopSignals::received() != 0) end_interrupted(ledger, study);
        const std::uint64_t finished = ledger.flush();
        progress.show(static_cast<double>(finished) / static_cast<double>(study.size()),
                      fmt::format("{} of {} runs", finished, study.size()));
    }
}

}  // namespace

Outcome run(const Study& study, const Settings& settings) {
    if (study.replications == 0 || study.replications > max_replications)
        throw devs::ModelError{fmt::format("a sweep has 1 to {} replications", max_replications)};
    if (settings.jobs > max_jobs) throw devs::ModelError{fmt::format("a sweep has at most {} jobs", max_jobs)};

    Ranks ranks{signature(study)};
    const std::size_t usual_jobs = ranks.count() > 1 ? 1 : std::max(1U, std::thread::hardware_concurrency());
    const std::size_t jobs = std::min<std::uint64_t>(settings.jobs != 0 ? settings.jobs : usual_jobs, study.size());
    if (!ranks.is_first()) {
        Crew crew;
        hire(crew, jobs, study, [&ranks](const Report& report) { return ranks.ask(report); });
        for (std::future<void>& worker : crew) worker.get();
        return {};
    }

    Ledger ledger{study, settings, jobs * ranks.count()};
    const Exchange exchange = [&ledger](Report report) { return ledger.exchange(std::move(report)); };
    Crew crew;
    try {
        hire(crew, jobs, study, exchange);
        supervise(ledger, study, crew, ranks, exchange);
    } catch (...) {
        ledger.stop();
        throw;
    }
    return ledger.close();
}

}  // namespace rt::sweep
