#pragma once

// What a run says on standard error.

#include <rt/executor.hpp>

namespace rt::cli {

/// Has the 1st, 10th, 100th… late instant, missed deadline and expired output reported as it happens.
void warn_of_troubles(ExecutorOptions& options);
/// At the end: the totals of those, if there were any.
void report_troubles(const Statistics& statistics);
/// Every figure, as --stats prints them.
void report_statistics(const Statistics& statistics);
void report_stop(int signal, Time time);

}  // namespace rt::cli
