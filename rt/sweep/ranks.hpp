#pragma once

#include <rt/sweep/report.hpp>

#include <mutex>

namespace rt::sweep::detail {

/// This process's place among those that mpirun started. The first rank keeps the ledger, and the others report to it.
/// A process that runs alone is the only rank, and never touches MPI.
class Ranks {
public:
    /// Throws `devs::ModelError` under mpirun if MPI was not built in.
    explicit Ranks(std::string signature);
    /// Leaves together with the other ranks. The first dismisses those that still ask for work.
    ~Ranks();

    std::size_t count() const { return count_; }
    bool is_first() const { return rank_ == 0; }

    /// For the other ranks, from any thread: one exchange with the first.
    Batch ask(const Report& report);
    /// For the first rank: answers the reports that have come, without waiting. Throws if one is of another study.
    void serve(const Exchange& exchange);
    bool others_working() const { return working_ > 0; }

private:
    std::string signature_;
    int count_ = 1;
    int rank_ = 0;
    int working_ = 0;
    std::mutex mutex_;  // A rank's threads ask one at a time, so that each gets its own answer.
};

}  // namespace rt::sweep::detail
