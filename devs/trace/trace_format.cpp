#include <devs/csv_text.hpp>
#include <devs/json_text.hpp>
#include <devs/trace/trace_format.hpp>

#include <fmt/format.h>

#include <array>

namespace devs::detail {
namespace {

struct TraceColumn {
    std::string_view name;
    std::string_view TraceRow::*field;
    std::string_view json_key;
};

constexpr std::array<TraceColumn, 11> trace_columns{{{"t", &TraceRow::t, "{\"t\":"},
                                                     {"step", &TraceRow::step, ",\"step\":"},
                                                     {"model", &TraceRow::model, ",\"model\":"},
                                                     {"event", &TraceRow::event, ",\"event\":"},
                                                     {"port", &TraceRow::port, ",\"port\":"},
                                                     {"type", &TraceRow::type, ",\"type\":"},
                                                     {"value", &TraceRow::value, ",\"value\":"},
                                                     {"elapsed", &TraceRow::elapsed, ",\"elapsed\":"},
                                                     {"next", &TraceRow::next, ",\"next\":"},
                                                     {"state", &TraceRow::state, ",\"state\":"},
                                                     {"late", &TraceRow::late, ",\"late\":"}}};

}  // namespace

void TraceSyntax::append_header(std::string& out) const {
    if (!csv_) {
        out += fmt::format("{{\"format\":\"{}\",\"version\":{}}}\n", trace_format_name, trace_version);
        return;
    }
    TraceRow names;
    for (const TraceColumn& column : trace_columns) names.*column.field = column.name;
    append_row(out, names);
    append_row(out, {.t = "0", .step = "0", .event = "version", .value = std::to_string(trace_version)});
}

void TraceSyntax::append_row(std::string& out, const TraceRow& row) const {
    // Sized first and then copied, which is several times quicker than appending each piece.
    std::size_t size = csv_ ? trace_columns.size() : 2;
    for (const TraceColumn& column : trace_columns) {
        const std::string_view field = row.*column.field;
        size += field.size() + (csv_ || field.empty() ? 0 : column.json_key.size());
    }
    out.resize(out.size() + size);
    char* end = out.data() + out.size() - size;
    for (const TraceColumn& column : trace_columns) {
        const std::string_view field = row.*column.field;
        if (!csv_ && !field.empty()) end += column.json_key.copy(end, column.json_key.size());
        end += field.copy(end, field.size());
        if (csv_) *end++ = ',';
    }
    if (!csv_) *end = '}';
    out.back() = '\n';
}

std::string TraceSyntax::quote_text(std::string_view text) const {
    if (csv_) return csv_text(text);
    std::string field;
    append_json_string(field, text);
    return field;
}

void TraceSyntax::quote_json(std::string& json) const {
    if (csv_) quote_for_csv(json);
}

}  // namespace devs::detail
