#pragma once

#include <string>
#include <string_view>

namespace devs {

inline constexpr std::string_view trace_format_name = "rtdevs-trace";
inline constexpr int trace_version = 1;

enum class TraceFormat { json_lines, csv };

namespace detail {

/// One line of a trace. Each field is as `TraceSyntax` has quoted it, and is empty where the event has none.
struct TraceRow {
    std::string_view t, step, model, event, port, type, value, elapsed, next, state, late;
};

/// How a trace format writes text.
class TraceSyntax {
public:
    explicit TraceSyntax(TraceFormat format) : csv_{format == TraceFormat::csv} {}

    void append_header(std::string& out) const;
    void append_row(std::string& out, const TraceRow& row) const;
    /// A name or a state, as a field.
    std::string quote_text(std::string_view text) const;
    /// Turns JSON text into a field.
    void quote_json(std::string& json) const;

private:
    bool csv_;
};

}  // namespace detail
}  // namespace devs
