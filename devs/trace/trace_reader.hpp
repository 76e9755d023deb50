#pragma once

#include <devs/time.hpp>

#include <istream>
#include <optional>
#include <vector>

namespace devs {

/// One event of a trace. A text is empty where the event has none.
struct TraceEvent {
    Time time;
    std::string model;
    std::string event;
    std::string port;
    std::string state;
    std::optional<Duration> late;
    /// The whole line, which is a JSON object.
    std::string json;
};

/// The part of a trace to read.
struct TraceSelection {
    /// As in `TraceOptions`.
    std::vector<std::string> paths;
    Time from{};
    Time until = never;
};

/// Reads a JSON Lines trace, one event at a time. A mistake throws `ModelError` with the name, the line and the cause.
class TraceReader {
public:
    TraceReader(std::istream& in, std::string name, TraceSelection selection = {});

    /// Null at the end. The event is valid until the next call.
    const TraceEvent* next();

    const std::string& name() const { return name_; }
    /// How many `next` has returned.
    std::size_t events_read() const { return events_read_; }
    /// The trace ended in the middle of a line, as that of a killed run may. That line was left out.
    bool cut_short() const { return cut_short_; }

private:
    bool read_line();
    void parse_event();
    [[noreturn]] void fail(std::string_view cause) const;

    std::istream& in_;
    std::string name_;
    TraceSelection selection_;
    std::size_t line_number_ = 0;
    std::size_t events_read_ = 0;
    bool cut_short_ = false;
    TraceEvent event_;
};

}  // namespace devs
