#include <devs/error.hpp>
#include <rt/sweep/estimates.hpp>
#include <rt/sweep/ledger.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <filesystem>

namespace rt::sweep::detail {
namespace {

constexpr std::uint64_t failures_shown = 10;

bool is_device_or_pipe(const std::string& path) { return std::filesystem::is_other(path); }

}  // namespace

Ledger::Ledger(const Study& study, const Settings& settings, std::size_t workers) : study_{study}, workers_{workers} {
    check_files_are_new(settings);
    if (!settings.out.empty() && !is_device_or_pipe(settings.out)) progress_.emplace(settings.out, study, waiting_);
    if (!waiting_.empty()) fmt::print(stderr, "Resuming: {} of {} runs are finished\n", waiting_.size(), study.size());

    std::vector<Column> columns{{"replication"}, {"seed"}};
    columns.insert(columns.end(), study.columns.begin(), study.columns.end());
    runs_.emplace(settings.out, study.grid, columns, true);
    if (!settings.summary.empty()) {
        columns = {{"figure"}, {"runs"}, {"mean"}, {"low"}, {"high"}};
        summary_.emplace(settings.summary, study.grid, columns, false);
    }
    write_in_order();
}

Batch Ledger::exchange(Report report) {
    const std::lock_guard lock{mutex_};
    for (Result& result : report.results) {
        if (progress_ && !result.error) progress_->add(result);
        waiting_[result.index] = std::move(result);
    }
    write_in_order();
    handed_back_.insert(report.unstarted.begin(), report.unstarted.end());

    // Batches shrink towards the end, so that the workers finish together.
    next_to_hand_out_ = std::max(next_to_hand_out_, next_to_write_);
    const std::uint64_t share = 1 + (study_.size() - next_to_hand_out_) / (4 * workers_);
    Batch batch;
    while (!stopped_ && batch.size() < std::min<std::uint64_t>(report.wanted, share)) {
        if (!handed_back_.empty()) {
            batch.push_back(handed_back_.extract(handed_back_.begin()).value());
        } else if (next_to_hand_out_ == study_.size()) {
            break;
        } else if (const std::uint64_t index = next_to_hand_out_++; !waiting_.contains(index)) {
            batch.push_back(index);
        }
    }
    return batch;
}

void Ledger::stop() {
    const std::lock_guard lock{mutex_};
    stopped_ = true;
}

std::uint64_t Ledger::flush() {
    const std::lock_guard lock{mutex_};
    if (progress_) progress_->flush();
    runs_->flush();
    if (summary_) summary_->flush();
    return next_to_write_ + waiting_.size();
}

Outcome Ledger::close() {
    flush();
    if (progress_) progress_->remove();
    return std::move(outcome_);
}

void Ledger::write_in_order() {
    for (; !waiting_.empty() && waiting_.begin()->first == next_to_write_; ++next_to_write_)
        write(waiting_.extract(waiting_.begin()).mapped());
}

void Ledger::write(const Result& result) {
    using devs::standard::Tally;
    const Run run = study_.at(result.index);
    if (run.replication == 0) tallies_.assign(study_.columns.size(), Tally{Tally::Measure::value, {}});

    runs_->begin_row(run.point);
    runs_->add(run.replication);
    runs_->add(run.seed);
    for (std::size_t column = 0; column < result.figures.size(); ++column) {
        runs_->add(result.figures[column]);
        if (std::isfinite(result.figures[column])) tallies_[column].add(result.figures[column], {});
    }
    runs_->end_row(result.error);

    if (result.error && ++outcome_.failures <= failures_shown) {
        std::vector<std::string> place = study_.grid.settings(run.point);
        place.push_back(fmt::format("seed {}", run.seed));
        fmt::print(stderr, "The run with {} failed: {}\n", fmt::join(place, ", "), *result.error);
    }
    if (run.replication + 1 == study_.replications) close_point(run.point);
}

void Ledger::close_point(std::size_t point) {
    std::vector<Estimate>& estimates = outcome_.estimates.emplace_back();
    for (std::size_t column = 0; column < tallies_.size(); ++column) {
        const Estimate& figure = estimates.emplace_back(estimate(tallies_[column].summary({})));
        if (!summary_) continue;
        summary_->begin_row(point);
        summary_->add_text(fmt::format("{}", fmt::join(study_.columns[column], ".")));
        summary_->add(figure.runs);
        for (const double value : {figure.mean, figure.mean - figure.margin, figure.mean + figure.margin})
            summary_->add(value);
        summary_->end_row();
    }
}

}  // namespace rt::sweep::detail
