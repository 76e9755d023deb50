#include "../engine/scripted.hpp"

#include <devs/json.hpp>
#include <devs/trace/export.hpp>

#include <sstream>

namespace scripted {
namespace {

const std::string sample_trace = R"({"format":"rtdevs-trace","version":1}
{"t":0,"step":0,"model":"a","event":"initial","state":"idle"}
{"t":0.5,"step":0,"model":"a","event":"input","port":"in","value":{"t":"x","model":"</script>"},"late":0.000002}
{"t":0.5,"step":0,"model":"a","event":"start","port":"work","late":0.000002}
{"t":0.5,"step":0,"model":"a","event":"external","elapsed":0.5,"state":"busy","late":0.000002}
{"t":9000000.000000001,"step":0,"model":"a","event":"miss","port":"work"}
)";

std::vector<std::string> events_in(const std::string& text, const devs::TraceSelection& selection = {}) {
    std::istringstream in{text};
    devs::TraceReader trace{in, "t.jsonl", selection};
    std::vector<std::string> events;
    while (const devs::TraceEvent* event = trace.next()) {
        events.push_back(devs::format_seconds(event->time) + ' ' + event->model + ' ' + event->event);
    }
    if (trace.cut_short()) events.emplace_back("cut short");
    return events;
}

std::string exported(void (*write)(devs::TraceReader&, std::ostream&)) {
    std::istringstream in{sample_trace};
    devs::TraceReader trace{in, "t.jsonl"};
    std::ostringstream out;
    write(trace, out);
    return out.str();
}

}  // namespace

TEST_CASE("a trace is read with exact times, whole or in part") {
    using Lines = std::vector<std::string>;
    CHECK(events_in(sample_trace) ==
          Lines{"0 a initial", "0.5 a input", "0.5 a start", "0.5 a external", "9000000.000000001 a miss"});
    CHECK(events_in(sample_trace, {{"a.work"}, devs::Time{500ms}, devs::Time{500ms}}) == Lines{"0.5 a start"});
    CHECK(events_in(sample_trace + R"({"t":9000001,"st)").back() == "cut short");
}

TEST_CASE("a trace saved with a byte order mark, CRLF and blank lines reads the same") {
    std::string saved = "\xEF\xBB\xBF";
    for (const char letter : sample_trace) saved += letter == '\n' ? "\r\n\r\n" : std::string(1, letter);
    CHECK(events_in(saved) == events_in(sample_trace));
}

TEST_CASE("a bad trace is refused with its line and the cause") {
    const auto error = [](const std::string& text) { return error_of<devs::ModelError>([&] { events_in(text); }); };
    CHECK(error("") == "t.jsonl: the trace is empty");
    CHECK(error("{\n") == "t.jsonl:1: this is not a trace: write one with --trace");
    CHECK(error("t,step,model\n").starts_with("t.jsonl:1: this trace is CSV"));
    CHECK(error(R"({"format":"rtdevs-trace","version":2})").starts_with("t.jsonl:1: the trace has version 2"));
    CHECK(error(sample_trace + "{\"t\":]\n") == "t.jsonl:7: this is not JSON: the mistake is near column 6");
    CHECK(error(sample_trace + R"({"t":1e7})").starts_with("t.jsonl:7: an event needs"));
    CHECK(error(sample_trace + R"({"t":1,"model":"a","event":"input"})") ==
          "t.jsonl:7: \"t\" is earlier than on the line before");
}

TEST_CASE("a page holds the events, and none of their text is markup") {
    const std::string page = exported(devs::write_trace_page);
    CHECK(page.find(R"("value":{"t":"x","model":"\u003c/script>"})") != std::string::npos);
    CHECK(page.find("class Timeline") != std::string::npos);
    CHECK(page.ends_with("</html>\n"));
}

TEST_CASE("a Chrome trace has states and activities as slices, messages as instants and lateness as a counter") {
    const devs::Json chrome = devs::parse_json(exported(devs::write_chrome_trace));
    std::vector<std::string> seen;
    for (const devs::Json& event : chrome.at("traceEvents")) {
        if (event.at("ph") == "M") continue;
        const devs::Json fields{event.at("ph"), event.value("tid", 0), event.at("name"), event.at("ts"),
                                static_cast<std::int64_t>(event.value("dur", 0.0))};
        seen.push_back(fields.dump());
    }
    CHECK(seen == std::vector<std::string>{R"(["C",0,"lateness",500000.0,0])", R"(["i",1,"input in",500000.0,0])",
                                           R"(["X",1,"idle",0.0,500000])",
                                           R"-(["X",2,"work (miss)",500000.0,8999999500000])-",
                                           R"(["X",1,"busy",500000.0,8999999500000])"});
}

}  // namespace scripted
