#pragma once

// What a run says on standard error.

#include <rt/executor.hpp>

namespace rt::cli {

/// Has the 1st, 10th, 100th… late instant, missed deadline and expired output reported as it happens.
void warn_of_troubles(ExecutorOptions& options);
/// The same for the lines of an `InputFeed` that come too late for their time.
std::function<void(Time wanted, Time now)> overdue_line_warning();
/// At the end: the totals of those, if there were any.
void report_troubles(const Statistics& statistics);
/// Every figure, as --stats prints them.
void report_statistics(const Statistics& statistics);
void report_stop(int signal, Time time);

}  // namespace rt::cli
