#include <devs/error.hpp>
#include <devs/json.hpp>
#include <devs/trace/path_filter.hpp>
#include <devs/trace/trace_format.hpp>
#include <devs/trace/trace_reader.hpp>

#include <fmt/format.h>

namespace devs {
namespace {

/// Checks a whole line and takes the fields of its top level, without building a tree or rounding a time.
class TraceLineFields final : public nlohmann::json_sax<Json> {
public:
    explicit TraceLineFields(TraceEvent& event) : event_{event} {}

    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool number_integer(number_integer_t value) override { return number(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return number(std::to_string(value)); }
    bool number_float(number_float_t /*value*/, const string_t& text) override { return number(text); }
    bool string(string_t& value) override {
        if (depth_ != 1) return true;
        if (key_ == "model") event_.model = value, has_model = true;
        if (key_ == "event") event_.event = value;
        if (key_ == "port") event_.port = value;
        if (key_ == "state") event_.state = value;
        if (key_ == "format") is_header = value == trace_format_name;
        return true;
    }
    bool key(string_t& name) override {
        if (depth_ == 1) key_ = name;
        return true;
    }
    bool start_object(std::size_t /*size*/) override { return ++depth_ != 0; }
    bool start_array(std::size_t /*size*/) override { return ++depth_ != 0; }
    bool end_object() override { return depth_-- != 0; }
    bool end_array() override { return depth_-- != 0; }
    bool parse_error(std::size_t at, const std::string& /*token*/, const Json::exception& /*error*/) override {
        throw Error{fmt::format("this is not JSON: the mistake is near column {}", at)};
    }

    bool has_time = false;
    bool has_model = false;
    bool is_header = false;
    std::string version;

private:
    bool number(const std::string& text) {
        if (depth_ != 1) return true;
        if (key_ == "t") event_.time = Time{parse_duration(text)}, has_time = true;
        if (key_ == "late") event_.late = parse_duration(text);
        if (key_ == "version") version = text;
        return true;
    }

    TraceEvent& event_;
    std::size_t depth_ = 0;
    std::string key_;
};

}  // namespace

TraceReader::TraceReader(std::istream& in, std::string name, TraceSelection selection)
    : in_{in}, name_{std::move(name)}, selection_{std::move(selection)} {
    if (!read_line()) throw ModelError{fmt::format("{}: the trace is empty", name_)};
    if (event_.json.starts_with("t,step,")) fail("this trace is CSV: give --trace a name that ends in .jsonl");
    TraceLineFields fields{event_};
    try {
        Json::sax_parse(event_.json, &fields);
    } catch (const Error&) {
        fields.is_header = false;
    }
    if (!fields.is_header) fail("this is not a trace: write one with --trace");
    if (fields.version != std::to_string(trace_version)) {
        fail(fmt::format("the trace has version {}, and this program reads version {}", fields.version, trace_version));
    }
}

const TraceEvent* TraceReader::next() {
    while (read_line()) {
        const Time previous = event_.time;
        try {
            parse_event();
        } catch (const Error& error) {
            if (!in_.eof() || Json::accept(event_.json)) fail(error.what());
            cut_short_ = true;
            break;
        }
        if (event_.time < previous) fail("\"t\" is earlier than on the line before");
        if (event_.time > selection_.until) break;
        if (event_.time < selection_.from || !passes_filter(selection_.paths, event_.model, event_.port)) continue;
        ++events_read_;
        return &event_;
    }
    return nullptr;
}

bool TraceReader::read_line() {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::string& line = event_.json;
    while (std::getline(in_, line)) {
        ++line_number_;
        if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
        line.erase(line.find_last_not_of(" \t\r") + 1);
        // The JSON library takes a NUL for the end of its input, and would leave the rest unchecked.
        if (line.find('\0') != std::string::npos) fail("this is not UTF-8 text");
        if (!line.empty()) return true;
    }
    if (in_.bad()) throw ModelError{fmt::format("{}: cannot be read", name_)};
    return false;
}

void TraceReader::parse_event() {
    event_.event.clear();
    event_.port.clear();
    event_.state.clear();
    event_.late.reset();
    TraceLineFields fields{event_};
    Json::sax_parse(event_.json, &fields);
    if (!fields.has_time || !fields.has_model || event_.event.empty()) {
        throw Error{R"(an event needs a number "t" and the strings "model" and "event")"};
    }
}

void TraceReader::fail(std::string_view cause) const {
    throw ModelError{fmt::format("{}:{}: {}", name_, line_number_, cause)};
}

}  // namespace devs
