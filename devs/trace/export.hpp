#pragma once

#include <devs/trace/trace_reader.hpp>

#include <ostream>

namespace devs {

/// What a browser can hold of one trace.
inline constexpr std::size_t max_page_events = 2'000'000;
inline constexpr std::size_t max_page_bytes = 400'000'000;

/// Writes the trace viewer, with the events in it, as one HTML page that loads nothing else.
/// Past one of its limits it throws `ModelError`.
void write_trace_page(TraceReader& trace, std::ostream& page);

/// Writes the Chrome trace format, which Perfetto opens: a track for each model, with its states as slices and its
/// messages as instants, a further track for each activity, and a counter for lateness.
void write_chrome_trace(TraceReader& trace, std::ostream& out);

}  // namespace devs
