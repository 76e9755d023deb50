#include "../engine/scripted.hpp"

#include <devs/dynamic.hpp>
#include <devs/registry.hpp>
#include <devs/trace/path_filter.hpp>
#include <devs/trace/trace_writer.hpp>

#include <sstream>

namespace scripted {
namespace {

struct Talker : Script {
    std::string text;
    std::string state() const override { return text == "throw" ? throw std::runtime_error{"boom"} : text; }
};

struct Secret {};

/// ticker → line.(talker), where the group has nothing to keep it from being merged.
struct TracedPlant : devs::Coupled {
    Ticker& ticker = add<Ticker>("ticker", 350ms);
    devs::Coupled& line = add<devs::Coupled>("line");
    Talker& talker = line.add<Talker>("talker");

    TracedPlant() {
        auto& in = line.add_input<int>("in");
        couple(ticker.out, in);
        line.couple(in, talker.in);
        talker.on_input = [this](devs::Duration) { talker.text = "busy"; };
    }
};

std::string trace_of(devs::Model& top, const devs::TraceOptions& how = {}, devs::Options options = {}) {
    const devs::Registry registry;
    std::ostringstream text;
    devs::TraceWriter trace{text, registry, how};
    trace.check(top);
    options.observers = {&trace};
    devs::RootCoordinator{top, options}.run_until(400ms);
    trace.close();
    return text.str();
}

const std::string trace_header = "{\"format\":\"rtdevs-trace\",\"version\":1}\n";

}  // namespace

TEST_CASE("a trace has every message and transition, the same merged or not") {
    for (const bool keep_hierarchy : {false, true}) {
        TracedPlant top;
        CHECK(trace_of(top, {}, {.keep_hierarchy = keep_hierarchy}) ==
              trace_header +
                  R"({"t":0,"step":0,"model":"ticker","event":"initial","next":0.35}
{"t":0,"step":0,"model":"line.talker","event":"initial"}
{"t":0.35,"step":0,"model":"ticker","event":"output","port":"out","value":1}
{"t":0.35,"step":0,"model":"line","event":"input","port":"in","value":1}
{"t":0.35,"step":0,"model":"ticker","event":"internal","elapsed":0.35,"next":0.7}
{"t":0.35,"step":0,"model":"line.talker","event":"input","port":"in","value":1}
{"t":0.35,"step":0,"model":"line.talker","event":"external","elapsed":0.35,"state":"busy"}
)");
    }
}

TEST_CASE("a CSV trace has the same rows, and a spreadsheet takes its text as text") {
    TracedPlant top;
    top.talker.text = "=1+1, \"two\"\nlines";
    top.talker.on_input = [&](devs::Duration) { top.talker.text = "-2.5"; };
    CHECK(trace_of(top, {{"line.talker"}, devs::TraceFormat::csv}) ==
          R"(t,step,model,event,port,type,value,elapsed,next,state,late
0,0,,version,,,1,,,,
0,0,line.talker,initial,,,,,,"'=1+1, ""two""
lines",
0.35,0,line.talker,input,in,,1,,,,
0.35,0,line.talker,external,,,,0.35,,-2.5,
)");
}

TEST_CASE("a filter takes models with all that is in them, or single ports") {
    CHECK(devs::path_matches("line", "line.wait.in"));
    CHECK(devs::path_matches("pool*.queue", "pool[12].queue.in"));
    CHECK(devs::path_matches("*.*e*e", "a.queue"));
    CHECK(devs::path_matches("pool[1]", "pool[1]"));
    CHECK(devs::path_matches("pool", "pool[1]"));
    CHECK(devs::path_matches("pool.queue", "pool[12].queue.in"));
    CHECK_FALSE(devs::path_matches("pool[1]", "pool[12]"));
    CHECK_FALSE(devs::path_matches("line", "liner"));
    CHECK_FALSE(devs::path_matches("line.wait", "line"));
    CHECK_FALSE(devs::path_matches("*wait", "line.wait"));

    TracedPlant top;
    CHECK(error_of<devs::ModelError>([&] {
              trace_of(top, {{"line", "lnie"}});
          }) == "cannot trace \"lnie\": no model or port has such a path; did you mean \"line\"?");
    CHECK(trace_of(top, {{"line.in"}}) ==
          trace_header + R"({"t":0.35,"step":0,"model":"line","event":"input","port":"in","value":1})" + '\n');
}

TEST_CASE("a type with no codec is named at the start, and traced without its value") {
    TracedPlant top;
    top.couple(top.ticker.out, top.add_output<Secret>("secret"), [](int) { return Secret{}; });
    const devs::Registry registry;
    std::ostringstream unused;
    const std::vector<std::string> warnings = devs::TraceWriter{unused, registry}.check(top);
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].starts_with("port \"secret\" carries scripted::"));
    CHECK(devs::TraceWriter{unused, registry, {{"line"}}}.check(top).empty());
    const std::string trace = trace_of(top);
    CHECK(trace.find(R"("model":"","event":"output","port":"secret","type":"scripted::)") != std::string::npos);
    CHECK(trace.find(R"("port":"out","value":1)") != std::string::npos);
}

TEST_CASE("activity events and the environment's lateness are traced") {
    struct Chore : devs::Attachment {
        devs::In<devs::ActivityEvent> end;
        explicit Chore(devs::Atomic& model) : Attachment{model}, end{model, "chore"} {}
        devs::Port& port() override { return end; }
        void run_started(devs::Random /*random*/) override {
            report(devs::ActivityEvent::start);
            set_alarm(devs::Time{40ms});
        }
        void ring() override {
            report(devs::ActivityEvent::miss);
            deliver(devs::Value::of(devs::ActivityEvent::miss));
        }
    };
    struct Worker : Script {
        Chore chore{*this};
    };
    struct Behind : devs::Environment {
        std::optional<devs::Duration> lateness() const override { return 15us; }
    } behind;
    Worker top;
    CHECK(trace_of(top, {}, {.environment = &behind}) ==
          trace_header +
              R"({"t":0,"step":0,"model":"","event":"start","port":"chore","late":0.000015}
{"t":0,"step":0,"model":"","event":"initial","late":0.000015}
{"t":0.04,"step":0,"model":"","event":"miss","port":"chore","late":0.000015}
{"t":0.04,"step":0,"model":"","event":"external","elapsed":0.04,"late":0.000015}
)");
}

TEST_CASE("a model that takes a removed one's place is traced under its own name") {
    devs::Dynamic top;
    const devs::Registry registry;
    std::ostringstream text;
    devs::TraceWriter trace{text, registry, {{"b"}}};
    trace.check(top);
    devs::RootCoordinator root{top, {.observers = {&trace}}};
    for (const char* name : {"a", "b", "c"}) {
        auto& model = top.add<Script>(name);
        root.inject(model.in, 7);
        root.run();
        top.remove(model);
    }
    trace.close();
    CHECK(text.str() == trace_header + R"({"t":0,"step":1,"model":"b","event":"initial"}
{"t":0,"step":1,"model":"b","event":"input","port":"in","value":7}
{"t":0,"step":1,"model":"b","event":"external","elapsed":0}
{"t":0,"step":2,"model":"b","event":"removed"}
)");
}

TEST_CASE("a trace that cannot be written says why") {
    const devs::Registry registry;
    CHECK(error_of<devs::ModelError>([&] {
              devs::TraceWriter{"no/such/folder.jsonl", registry};
          }) == "cannot create the trace \"no/such/folder.jsonl\": No such file or directory");
    const std::string full = "cannot write the trace \"/dev/full\": No space left on device";
    devs::TraceWriter trace{"/dev/full", registry};
    SUBCASE("at its end") {
        CHECK(error_of<devs::RunError>([&] { trace.close(); }) == full);
    }
    SUBCASE("during the run") {
        Ticker endless{1s};
        CHECK(run_error_of(endless, {.observers = {&trace}}) == full);
    }
}

TEST_CASE("a state that cannot be shown names its model") {
    TracedPlant top;
    top.talker.text = "throw";
    CHECK(error_of<devs::RunError>([&] { trace_of(top); }) == "\"line.talker\" at 0 s: cannot trace its state: boom");
}

}  // namespace scripted
