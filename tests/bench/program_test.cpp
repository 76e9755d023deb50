#include "../support/scratch.hpp"

#include <bench/main.hpp>
#include <bench/report/results.hpp>
#include <devs/atomic.hpp>

#include <doctest/doctest.h>

#include <thread>

namespace {

bool says(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

/// A model whose input goes through `component` to its output.
std::string line_of(const std::string& component) {
    return R"({"inputs": ["in"], "outputs": ["out"], "components": {"it": )" + component +
           R"(}, "Cxx": [["in", "it.in"]], "Cyy": [["it.out", "out"]]})";
}
const std::string slow_line = line_of(R"({"type": "delay", "params": {"time": "20ms"}})");

TEST_CASE("one row as JSON is one object, which --save also writes") {
    const Scratch scratch;
    const auto ran = scratch.run("rtdevs-bench HOmod 4 3 --json --save run.json");
    REQUIRE(ran.code == 0);
    CHECK(ran.out == scratch.read("run.json"));
    CHECK(ran.out.starts_with(R"({"name":"HOmod 4 3","build_ms":)"));
    CHECK(says(ran.out, R"("internal":64,"events":139)"));
    CHECK(bench::read_results(scratch.path("run.json")).rows.at(0).find("run_ms") > 0);
}

TEST_CASE("saved runs are compared row by row, and plotted") {
    const Scratch scratch;
    const bench::Row timer{"timer 9 9", {{"p50_us", 1}, {"p99_us", 8}}};
    scratch.write("a.json",
                  "\xEF\xBB\xBF" + to_json(bench::Results{{}, {{"HI 2 2", {{"run_ms", 10}}}, timer, {"gone"}}}));
    scratch.write("b.json", to_json(bench::Results{{}, {timer, {"HI 2 2", {{"run_ms", 15}}}}}));
    const auto ran = scratch.run("rtdevs-bench compare a.json b.json --max-slowdown 1.6");
    CHECK(ran.code == 0);
    CHECK(says(ran.out, "1.50x slower"));
    CHECK(says(ran.out, "Only before: gone"));
    CHECK(scratch.run("rtdevs-bench compare a.json b.json --max-slowdown 1.4").code == 1);
    CHECK(scratch.run("rtdevs-bench plot a.json -o pictures").out == "pictures/a-latency.svg\n");
    CHECK(says(scratch.read("pictures/a-latency.svg"), "timer 9 9"));
}

TEST_CASE("a wrong call exits with 2, names the cause and writes nothing") {
    const Scratch scratch;
    scratch.write("m.json", slow_line);
    scratch.write("empty.jsonl", "\n");
    scratch.write("bad.jsonl", "{\"port\":\"in\",\"value\":1}\n{\"port\":\"inn\",\"value\":1}\n");
    for (const auto& wrong : std::vector<std::pair<std::string, std::string>>{
             {"rung 8", "names no suite or workload"},
             {"ring 1", "N is a whole number from 2"},
             {"HI 2 2 2", "one too many"},
             {"HOmod 100000 4000", "the limit is"},
             {"HI --realtime", "no choice of clock"},
             {"HI --classic", "parallel DEVS only"},
             {"ring --repeats 0", "--repeats"},
             {"--save absent/run.json", "existing folder"},
             {"compare m.json m.json", "m.json is not"},
             {"plot absent.json", "cannot read absent.json"},
             {"model m.json --to ou", "no output \"ou\""},
             {"--json model m.json", "\"model\" must come first"},
             {"model m.json --rate 0", "--rate"},
             {"model m.json --for 1us", "--for"},
             {"model m.json --input empty.jsonl", "no line for the input \"in\""},
             {"model m.json --input bad.jsonl", "bad.jsonl:2"},
             {"model m.json --save m.json", "m.json"}}) {
        const auto ran = scratch.run("rtdevs-bench " + wrong.first);
        CAPTURE(wrong.first);
        CAPTURE(ran.err);
        CHECK(ran.code == 2);
        CHECK(says(ran.err, wrong.second));
        CHECK(ran.out.empty());
    }
    CHECK(scratch.read("m.json") == slow_line);
}

TEST_CASE("model pairs answers in order, so a pipeline is as late as it is long") {
    const Scratch scratch;
    scratch.write("m.json", slow_line);
    const std::string call = "rtdevs-bench model m.json --from in --to out --for 30ms --save run.json ";
    const auto late = scratch.run(call + "--deadline 10ms");
    CHECK(late.code == 1);
    CHECK(says(late.out, "DOES NOT FIT: 30 of 30 inputs missed"));
    CHECK(bench::read_results(scratch.path("run.json")).rows.at(0).find("p50_us") >= 19'600);
    CHECK(scratch.run(call + "--deadline 10ms --max-misses 30").code == 0);
    CHECK(scratch.run(call + "--deadline 1min").code == 0);
}

/// Works for a millisecond on each input, and answers every `every`th.
class Toiler final : public devs::Atomic {
public:
    devs::In<int> in{*this, "in"};
    devs::Out<int> out{*this, "out"};

    explicit Toiler(devs::Params& params) : every_{params.get<int>("every")} {}

    void external(devs::Duration /*elapsed*/) override {
        for (const int number : in) {
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
            answers_ += number % every_ == 0;
        }
        hold(devs::Duration::zero());
    }
    void output() const override {
        for (int i = 0; i < answers_; ++i) out.send(0);
    }
    void internal() override { answers_ = 0; }

private:
    int every_;
    int answers_ = 0;
};

TEST_CASE("model runs a user's own type, charges its time to it, and counts what it leaves unanswered") {
    const Scratch scratch;
    devs::Registry registry;
    registry.add<Toiler>("toiler");
    const std::string saved = scratch.path("run.json");
    const auto judged = [&](const std::string& every, const char* pairing, int code) {
        const std::string model =
            scratch.write("m.json", line_of(R"({"type": "toiler", "params": {"every": )" + every + "}}"));
        const std::vector<const char*> call{"mine",       "model",      model.c_str(),
                                            "--rate",     "200",        "--for",
                                            "50ms",       "--deadline", code == 0 ? "1min" : "50ms",
                                            "--pairing",  pairing,      "--save",
                                            saved.c_str()};
        CHECK(bench::main(static_cast<int>(call.size()), call.data(), registry) == code);
        return bench::read_results(saved).rows.at(0);
    };
    const bench::Row row = judged("1", "order", 0);
    CHECK(row.find("samples") == 10);
    CHECK(row.parts.at(3).name == "model code");
    CHECK(row.parts.at(3).find("p50_us") >= 980);
    CHECK(row.parts.back().name == "it");
    CHECK(row.parts.back().find("longest_us") >= 1000);
    CHECK(judged("2", "next", 0).find("unanswered") == 0);
    CHECK(judged("2", "order", 1).find("unanswered") >= 6);
}

}  // namespace
