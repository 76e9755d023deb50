#pragma once

#include <devs/standard/tally.hpp>
#include <rt/sweep/progress_file.hpp>
#include <rt/sweep/table.hpp>

#include <mutex>
#include <set>

namespace rt::sweep::detail {

/// Hands out a study's runs, and writes and sums up their results in the study's order, whichever way they come back.
/// Any thread may call it.
class Ledger {
public:
    /// `workers` is roughly how many there are in all.
    Ledger(const Study& study, const Settings& settings, std::size_t workers);

    Batch exchange(Report report);
    /// Hands out no more.
    void stop();
    /// Writes what is finished, and returns how many runs that is.
    std::uint64_t flush();
    bool resumable() const { return progress_.has_value(); }
    /// Once every run is in.
    Outcome close();

private:
    void write_in_order();
    void write(const Result& result);
    void close_point(std::size_t point);

    const Study& study_;
    std::size_t workers_;
    std::mutex mutex_;
    std::map<std::uint64_t, Result> waiting_;  // For an earlier run to finish.
    std::optional<ProgressFile> progress_;
    std::optional<Table> runs_;
    std::optional<Table> summary_;
    std::uint64_t next_to_hand_out_ = 0;
    std::set<std::uint64_t> handed_back_;
    std::uint64_t next_to_write_ = 0;
    bool stopped_ = false;
    std::vector<devs::standard::Tally> tallies_;
    Outcome outcome_;
};

}  // namespace rt::sweep::detail
