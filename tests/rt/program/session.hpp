#pragma once

#include <tests/support/scratch.hpp>

#include <doctest/doctest.h>

namespace program_tests {

/// A folder with line.json, in which a generator and the input "extra" feed a delay, and echo.json, which only delays.
class Session : public Scratch {
public:
    Session() {
        write("line.json", R"({
            "inputs": ["extra"], "outputs": ["done"],
            "components": {"source": {"type": "generator", "params": {"period": "100ms", "count": 3}},
                           "wait": {"file": "echo.json", "params": {"time": 0.25}}},
            "Cxx": [["extra", "wait.in"]], "Cyx": [["source.out", "wait.in"]], "Cyy": [["wait.out", "done"]]})");
        write("echo.json", R"({
            "params": {"time": 0}, "inputs": ["in"], "outputs": ["out"],
            "components": {"delay": {"type": "delay", "params": {"time": "${time}"}}},
            "Cxx": [["in", "delay.in"]], "Cyy": [["delay.out", "out"]]})");
    }

    /// What a script prints, which must succeed.
    std::string output(const std::string& script) const {
        const Ran ran = run(script);
        INFO(script, "\n", ran.err);
        CHECK(ran.code == 0);
        return ran.out;
    }
    void check_ends(const std::string& script, int code, std::string_view message) const {
        const Ran ran = run(script);
        INFO(script, "\n", ran.err);
        CHECK(ran.code == code);
        CHECK(ran.err.find(message) != std::string::npos);
    }
    /// Starts `rtdevs` with these arguments beside the script `then`, and gives its result. In the script, $run is its
    /// id, descriptor 3 writes its standard input, `await COMMAND` waits for a command to succeed, and the files `out`
    /// and `err` hold what it has printed. With `out` a named pipe, descriptor 4 holds that open without reading.
    Ran live(const std::string& arguments, const std::string& then) const {
        return run(R"(await() { for _ in $(seq 6000); do "$@" && return; sleep 0.01; done; kill -9 $run; exit 99; }
                      rm -f in err; mkfifo in; [ -p out ] && exec 4<>out || : >out; : >err
                      rtdevs )" +
                   arguments + " <in >out 2>err 4<&- & run=$!; exec 3>in\n" + then +
                   "\nwait $run; code=$?; [ -p out ] || cat out; cat err >&2; exit $code");
    }
};

inline const std::string line_output = R"({"t":0.25,"port":"done","value":1}
{"t":0.35,"port":"done","value":2}
{"t":0.45,"port":"done","value":3}
)";

inline bool mentions(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

}  // namespace program_tests
