#include <devs/json_text.hpp>
#include <devs/trace/export.hpp>

#include <fmt/format.h>

#include <map>

namespace devs {
namespace {

class ChromeWriter {
public:
    explicit ChromeWriter(std::ostream& out) : out_{out} {
        out_ << R"({"displayTimeUnit":"ns","traceEvents":[)" << '\n'
             << R"({"ph":"M","pid":1,"name":"process_name","args":{"name":"rtdevs"}})";
    }

    void add(const TraceEvent& event) {
        now_ = event.time;
        const std::string& kind = event.event;
        const std::string model = event.model.empty() ? "(top)" : event.model;
        if (event.late && event.late != std::exchange(late_, event.late)) {
            out_ << fmt::format(
                ",\n"
                R"({{"ph":"C","pid":1,"name":"lateness","ts":{},"args":{{"us":{}}}}})",
                microseconds(now_.time_since_epoch()), microseconds(*late_));
        }
        if (kind == "start" || kind == "result" || kind == "miss" || kind == "cancel") {
            Track& activity = track(model + " / " + event.port);
            if (kind != "start" && activity.slice) activity.slice->name += " (" + kind + ')';
            end_slice(activity);
            if (kind == "start") activity.slice = {now_, event.port, event.json};
        } else if (kind == "input" || kind == "output") {
            write(track(model), kind + ' ' + event.port, now_, R"("ph":"i","s":"t")", event.json);
        } else {
            Track& states = track(model);
            end_slice(states);
            if (kind != "removed") states.slice = {now_, event.state.empty() ? kind : event.state, event.json};
        }
    }

    void finish() {
        for (auto& entry : tracks_) end_slice(entry.second);
        out_ << "\n]}\n";
    }

private:
    struct Slice {
        Time start;
        std::string name;
        std::string json;
    };
    struct Track {
        std::size_t number;
        std::optional<Slice> slice;
    };

    static std::string microseconds(Duration time) {
        return fmt::format("{}.{:03}", time.count() / 1000, time.count() % 1000);
    }
    static std::string as_json(std::string_view text) {
        std::string json;
        append_json_string(json, text);
        return json;
    }

    Track& track(const std::string& name) {
        const auto [entry, is_new] = tracks_.try_emplace(name, Track{tracks_.size() + 1});
        if (is_new) {
            out_ << fmt::format(
                ",\n"
                R"({{"ph":"M","pid":1,"tid":{},"name":"thread_name","args":{{"name":{}}}}})",
                entry->second.number, as_json(name));
        }
        return entry->second;
    }
    void end_slice(Track& track) {
        if (const std::optional<Slice> slice = std::exchange(track.slice, std::nullopt)) {
            write(track, slice->name, slice->start, R"("ph":"X","dur":)" + microseconds(now_ - slice->start),
                  slice->json);
        }
    }
    void write(const Track& track, std::string_view name, Time time, std::string_view phase, std::string_view json) {
        out_ << fmt::format(
            ",\n"
            R"({{{},"pid":1,"tid":{},"ts":{},"name":{},"args":{}}})",
            phase, track.number, microseconds(time.time_since_epoch()), as_json(name), json);
    }

    std::ostream& out_;
    std::map<std::string, Track> tracks_;
    Time now_;
    std::optional<Duration> late_;
};

}  // namespace

void write_chrome_trace(TraceReader& trace, std::ostream& out) {
    ChromeWriter writer{out};
    while (const TraceEvent* event = trace.next()) writer.add(*event);
    writer.finish();
}

}  // namespace devs
