#include <devs/error.hpp>
#include <devs/json_text.hpp>
#include <devs/trace/export.hpp>

#include <fmt/format.h>

#include <filesystem>

namespace devs {

namespace trace_page {
std::string_view viewer_html();
std::string_view viewer_css();
std::string_view viewer_trace_js();
std::string_view viewer_timeline_js();
std::string_view viewer_details_js();
std::string_view viewer_main_js();
}  // namespace trace_page

namespace {

/// In JSON a '<' can stand only in a string. Without any, no text of the trace can end its script element.
void write_inert_json(std::ostream& page, std::string_view json) {
    for (std::size_t at = json.find('<'); at != std::string_view::npos; at = json.find('<')) {
        page << json.substr(0, at) << "\\u003c";
        json.remove_prefix(at + 1);
    }
    page << json << '\n';
}

void write_page_events(TraceReader& trace, std::ostream& page) {
    std::string name;
    append_json_string(name, std::filesystem::path{trace.name()}.filename().string());
    write_inert_json(page, name);
    std::size_t bytes = 0;
    while (const TraceEvent* event = trace.next()) {
        if (trace.events_read() > max_page_events || (bytes += event->json.size()) > max_page_bytes) {
            throw ModelError{
                fmt::format("{}: a page holds {} events or {} MB, and is full at {} s: choose a part with "
                            "--from, --until or --only",
                            trace.name(), max_page_events, max_page_bytes / 1'000'000, format_seconds(event->time))};
        }
        write_inert_json(page, event->json);
    }
}

}  // namespace

void write_trace_page(TraceReader& trace, std::ostream& page) {
    using namespace trace_page;
    std::string_view rest = viewer_html();
    const auto copy_up_to = [&](std::string_view mark) -> std::ostream& {
        const std::size_t at = rest.find(mark);
        page << rest.substr(0, at);
        rest.remove_prefix(at + mark.size());
        return page;
    };
    copy_up_to("/* STYLE */") << viewer_css();
    write_page_events(trace, copy_up_to("EVENTS"));
    copy_up_to("/* SCRIPT */") << viewer_trace_js() << viewer_timeline_js() << viewer_details_js() << viewer_main_js();
    page << rest;
}

}  // namespace devs
