#include "session.hpp"

#include <rt/activity.hpp>
#include <rt/main.hpp>

#include <iostream>
#include <thread>

namespace program_tests {
namespace {

struct Opaque {};

/// Starts work that lasts until it is given up, as often as "runs" says.
class Dawdler final : public devs::Atomic {
public:
    devs::In<Opaque> in{*this, "in"};
    devs::In<int> number{*this, "number"};
    devs::Out<Opaque> out{*this, "out"};
    rt::Activity<bool, int> work{*this, "work", [](bool throws, rt::Work& given) {
                                     if (throws) throw std::runtime_error{"bang"};
                                     while (!given.stop.stop_requested())
                                         std::this_thread::sleep_for(std::chrono::microseconds{200});
                                     return 0;
                                 }};

    explicit Dawdler(devs::Params& params)
        : runs_{params.get<int>("runs", 0)}, throws_{params.get<bool>("throws", false)} {}

    void initialize() override { start_next(); }
    void external(devs::Duration /*elapsed*/) override { start_next(); }

private:
    void start_next() {
        if (runs_-- > 0) work.start(throws_);
    }

    int runs_;
    bool throws_;
};

class OwnProgram : public Scratch {
public:
    /// Calls `rt::main` here, on a model with a `Dawdler`. Standard output is not caught.
    Ran call(const char* command, const std::vector<std::string>& options) const {
        const std::string model = write("model.json", R"({"inputs": ["in", "number"], "outputs": ["out"],
            "components": {"slow": {"type": "dawdler", "activities": {"work": {"max": "1ms"}}}},
            "Cxx": [["in", "slow.in"], ["number", "slow.number"]], "Cyy": [["slow.out", "out"]],
            "realtime": {"tolerance": "1h"}})");
        std::vector<const char*> words{"bin/mine", command, model.c_str()};
        for (const std::string& option : options) words.push_back(option.c_str());
        devs::Registry registry;
        registry.add<Dawdler>("dawdler");

        std::ostringstream err;
        std::streambuf* const earlier = std::cerr.rdbuf(err.rdbuf());
        const int code = rt::main(static_cast<int>(words.size()), words.data(), registry);
        std::cerr.rdbuf(earlier);
        return {code, {}, err.str()};
    }
    void check_run(const std::vector<std::string>& options, int code, std::string_view message) const {
        const Ran ran = call("run", options);
        INFO(ran.err);
        CHECK(ran.code == code);
        CHECK(mentions(ran.err, message));
    }
};

}  // namespace

TEST_CASE("a program of one's own says which port lacks a codec") {
    const OwnProgram program;
    program.check_run({}, 2, "mine: port \"out\"");
    program.check_run({"--quiet", "--record", program.path("r")}, 2, "input \"in\"");
    program.check_run({"--quiet", "--input", program.write("a", R"({"t":0,"port":"in","value":1})")}, 2,
                      "a:1: port \"in\"");
    program.check_run({"--quiet", "--input", program.write("b", R"({"t":0,"port":"number","value":1.5})")}, 2,
                      "b:1: the value for \"number\": 1.5 is not a whole number");
}

TEST_CASE("missed deadlines are reported without a flood") {
    const auto ran = OwnProgram{}.call("run", {"--quiet", "--realtime", "--set", "slow.runs=12"});
    CHECK(ran.code == 0);
    CHECK(ran.err == R"(warning: at 0.001 s: activity "slow.work" has missed its deadline
warning: at 0.01 s: activity "slow.work" has missed its deadline (10 so far)
warning: the run had 12 missed deadlines
)");
}

TEST_CASE("an activity's exception ends the program with 1") {
    OwnProgram{}.check_run({"--quiet", "--realtime", "--set", "slow.runs=1", "--set", "slow.throws=true"}, 1, "bang");
}

}  // namespace program_tests
