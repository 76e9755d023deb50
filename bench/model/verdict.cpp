#include <bench/model/verdict.hpp>
#include <bench/percentiles.hpp>
#include <bench/report/machine.hpp>
#include <bench/report/table.hpp>
#include <rt/cli/program.hpp>

#include <fmt/format.h>

namespace bench {
namespace {

using rt::cli::counted;

void add_histogram(Row& row, const rt::Histogram& times, std::int64_t misses) {
    if (times.count() == 0) return;
    for (const Percentile& percentile : percentiles)
        row.add(std::string{percentile.key},
                to_microseconds(times.percentile(static_cast<double>(percentile.per_mille) / 10)));
    row.add("misses", static_cast<double>(misses));
}

void add_components(Row& row, const Findings& findings) {
    constexpr std::size_t most_listed = 20;
    auto components = findings.components;
    std::stable_sort(components.begin(), components.end(),
                     [](const auto& a, const auto& b) { return a.spent > b.spent; });
    if (components.size() > most_listed + 1) {
        rt::Profile::Component others{fmt::format("{} others", components.size() - most_listed)};
        for (; components.size() > most_listed; components.pop_back()) {
            others.spent += components.back().spent;
            others.longest = std::max(others.longest, components.back().longest);
        }
        components.push_back(others);
    }
    Duration total{1};
    for (const auto& component : components) total += component.spent;
    for (const auto& component : components) {
        Row& part = row.parts.emplace_back(Row{component.path});
        part.add("mean_us", to_microseconds(component.spent / std::max<std::int64_t>(findings.inputs, 1)));
        part.add("share_percent", 100 * devs::to_seconds(component.spent) / devs::to_seconds(total));
        part.add("longest_us", to_microseconds(component.longest));
    }
}

std::string remarks_on(const Loop& loop, const Findings& findings) {
    std::string text;
    if (findings.unanswered != 0) {
        text += fmt::format("{} had no answer on \"{}\" when the run ended, and each counts as a miss.\n",
                            counted(findings.unanswered, "input"), loop.to);
        if (loop.terms.pairing == Pairing::in_order)
            text += "If one output may answer several inputs, add --pairing next.\n";
    }
    if (2 * findings.shares.front().misses > findings.misses) {
        text +=
            "Most misses were the system's, which woke the run late: try an idle machine, --priority or --wait spin.\n";
    }
    if (findings.extra_outputs != 0) {
        text += fmt::format("{} came when no input awaited one: check that \"{}\" carries answers to \"{}\".\n",
                            counted(findings.extra_outputs, "output"), loop.to, loop.from);
    }
    return text;
}

}  // namespace

// Timing every component costs a reading of the clock for each passage between model and engine. A short rehearsal
// finds out how much that is, and where it could sway the verdict only the rehearsal is timed so.
Verdict judge(const Loop& loop, std::int64_t inputs, std::int64_t max_misses) {
    constexpr Duration rehearsal_length = std::chrono::milliseconds{250};
    constexpr double most_of_deadline = 0.02;
    const Findings rehearsal =
        run_loop(loop, std::clamp<std::int64_t>(rehearsal_length / loop.period, 1, inputs), true);
    const auto cost = std::chrono::duration_cast<Duration>(rehearsal.clock_readings_per_input * clock_cost());
    const bool profiled =
        rehearsal.interrupted || cost <= most_of_deadline * std::min(loop.terms.deadline, loop.period);
    const Findings findings = rehearsal.interrupted ? rehearsal : run_loop(loop, inputs, profiled);
    const Findings& split = profiled ? findings : rehearsal;

    Verdict verdict{{"model " + loop.file.name()}};
    Row& row = verdict.row;
    row.add("samples", static_cast<double>(findings.inputs));
    add_histogram(row, findings.latencies, findings.misses);
    row.add("unanswered", static_cast<double>(findings.unanswered));
    row.add("extra_outputs", static_cast<double>(findings.extra_outputs));
    row.add("deadline_us", to_microseconds(loop.terms.deadline));
    row.add("cpu_percent", findings.cpu_percent);
    row.add("measuring_us", profiled ? to_microseconds(cost) : 0);
    for (std::size_t i = 0; i < share_names.size(); ++i)
        add_histogram(row.parts.emplace_back(Row{std::string{share_names[i]}}), split.shares[i].times,
                      split.shares[i].misses);
    add_components(row, split);

    verdict.text =
        profiled
            ? fmt::format("Timing the components adds about {} us to each latency.\n", readable(to_microseconds(cost)))
            : fmt::format(
                  "Timing the components adds about {} us to each latency, so the shares and the components\n"
                  "come from a separate run of {}. The first line and the verdict are free of it.\n",
                  readable(to_microseconds(cost)), counted(rehearsal.inputs, "input"));
    verdict.text += remarks_on(loop, findings);
    verdict.fits = findings.misses <= max_misses && !findings.interrupted;
    verdict.text += fmt::format("{}: {} of {} missed the deadline of {} (--max-misses {}).\n",
                                findings.misses > max_misses ? "DOES NOT FIT"
                                : findings.interrupted       ? "STOPPED EARLY"
                                                             : "FITS",
                                findings.misses, counted(findings.inputs, "input"),
                                devs::format_duration(loop.terms.deadline), max_misses);
    return verdict;
}

}  // namespace bench
