#include "session.hpp"

#include <algorithm>

namespace program_tests {

TEST_CASE("run prints the same in virtual time, in real time and with the hierarchy kept") {
    const Session session;
    for (const char* options : {"", "--keep-hierarchy", "--realtime --speed 50", "--speed 50 --wait sleep"}) {
        CHECK(session.output(std::string{"rtdevs run line.json "} + options) == line_output);
        CHECK(session.output(std::string{"rtdevs run line.json --until 350ms "} + options) ==
              line_output.substr(0, 70));
    }
    CHECK(session.output("rtdevs run line.json --quiet").empty());
    CHECK(session.output("rtdevs run line.json --set source.count=1 --set wait.time=1ns") ==
          "{\"t\":0.000000001,\"port\":\"done\",\"value\":1}\n");
}

TEST_CASE("the seed decides a random run") {
    const Session session;
    const std::string call = R"(rtdevs run line.json --set 'source.period={"exponential":1}' --seed )";
    CHECK(session.output(call + "7") == session.output(call + "7"));
    CHECK(session.output(call + "7") != session.output(call + "8"));
}

TEST_CASE("lines of equal t form one bag, in the first step at t") {
    const Session session;
    session.write("batch.json", R"({"inputs": ["in"], "outputs": ["out"],
        "components": {"tick": {"type": "generator", "params": {"period": 1, "count": 2}}, "batch": {"type": "batch"}},
        "Cxx": [["in", "batch.in"]], "Cyx": [["tick.out", "batch.in"]], "Cyy": [["batch.out", "out"]],
        "realtime": {"speed": 200, "input_capacity": 1}})");
    session.write("in.jsonl", R"({"t":0,"port":"in","value":"a"}
{"t":0,"port":"in","value":"b"}
{"t":0.5,"port":"in","value":"c"}
{"t":1,"port":"in","value":"d"}
{"t":1.0,"port":"in","value":"e"}
{"t":"1000 ms","port":"in","value":"f"})");
    for (const char* options : {"in.jsonl", "- <in.jsonl", "<(cat in.jsonl)", "in.jsonl --realtime"}) {
        CHECK(session.output(std::string{"rtdevs run batch.json --input "} + options) ==
              R"({"t":0,"port":"out","value":["a","b",1]}
{"t":0.5,"port":"out","value":["c"]}
{"t":1,"port":"out","value":["d","e","f",2]}
)");
    }
}

TEST_CASE("printed lines read back exactly, however the file was saved") {
    const Session session;
    std::string clean;
    std::string saved = "\xEF\xBB\xBF// A comment\r\n";
    for (const char* value : {"0", "-12", "18446744073709551615", "-0.0", "0.1", "1e+300", "null", "true", R"("")",
                              R"("Václav \"}, 世界\n")", R"([1,{"a]":[]}])", "{}", R"({"a":-1.5,"b":true,"é":"x"})",
                              R"({"a":1,"b":{"c":2}})"}) {
        clean += std::string{R"({"t":123456789.000000001,"port":"out","value":)"} + value + "}\n";
        saved += std::string{R"( { "value" : )"} + value +
                 R"( , "p\u006frt" : "in" , "t" : 123456789.000000001 } )"
                 "\r\n\r\n";
    }
    session.write("in.jsonl", saved);
    CHECK(session.output("rtdevs run echo.json --input in.jsonl") == clean);
}

TEST_CASE("a bad input line is refused with its place and cause") {
    const Session session;
    const std::pair<const char*, const char*> cases[] = {
        {R"({"t":0.5,"port":"in","value":1})", "t may not decrease, but goes back from 1 to 0.5"},
        {R"({"port":"in","value":1})", R"(it has no "t")"},
        {R"({"t":2,"port":"in"})", R"(it has no "value")"},
        {R"({"t":-2,"port":"in","value":1})", R"("t": "-2": a duration cannot be negative)"},
        {R"({"t":2,"port":"inn","value":1})", R"(the model has no input "inn")"},
        {R"({"time":2,"port":"in","value":1})", R"(unknown key "time")"},
        {R"({"t":2,"t":3,"port":"in","value":1})", R"("t" is given twice)"},
        {R"({"t":2,"port":"in","value":01})", R"(the value for "in": 01 is not JSON)"},
        {R"({"t":2,"port":"in","value":{"a":1,}})", R"(the value for "in": {"a":1,} is not JSON)"},
        {R"({"t":2,"port":"in","value":1.})", R"(the value for "in": 1. is not JSON)"},
        {R"({"t":2,"port":"in","value":[1}})", R"(the value for "in": [1} is not JSON)"},
        {R"({"t":2,"port":"in","value":"a\)", "expected a comma or a }, but the line ends"},
        {R"({"t":2,"port":"in","value":1} x)", "expected the end of the line"},
        {"{\"t\":2,\"port\":\"in\",\"value\":1}\r{}", "the lines end in CR alone"},
        {"[", "expected one JSON object on each line"}};
    for (const auto& [line, cause] : cases) {
        session.write("in.jsonl", std::string{R"({"t":1,"port":"in","value":1})"
                                              "\n\n"} +
                                      line);
        session.check_ends("rtdevs run echo.json --input in.jsonl", 2, std::string{"in.jsonl:3: "} + cause);
    }
    session.write("in.jsonl",
                  R"({"t":1,"port":"in","value":)" + std::string(100'000, '[') + std::string(100'000, ']') + "}");
    session.check_ends("rtdevs run echo.json --input in.jsonl --realtime", 2, "nest more than");
    session.write("in.jsonl", "\xFF\xFE{");
    session.check_ends("rtdevs run echo.json --input in.jsonl", 2, "UTF-16");
}

TEST_CASE("a wrong call exits with 2, and overwrites nothing") {
    const Session session;
    session.write("in.jsonl", "// Precious\n");
    const std::string model = session.read("echo.json");
    const std::pair<const char*, const char*> cases[] = {
        {"", "a command is required"},
        {"run absent.json", "No such file"},
        {"run line.json --until soon", "is not a duration"},
        {"run line.json --speed 0", "above 0"},
        {"run line.json --late never", "catch_up, slip, fail"},
        {"run line.json --set realtime.speed=-1", "above 0"},
        {"run line.json --set realtime.expiry.dome=1", "no output \"dome\""},
        {"run line.json --input absent --trace in.jsonl", "No such file"},
        {"run line.json --trace in.jsonl --trace-only nobody", "nobody"},
        {"run line.json --trace ./echo.json", "would overwrite"},
        {"run line.json --input in.jsonl --record in.jsonl", "would overwrite"},
        {"run line.json --input - --trace in.jsonl <in.jsonl", "would overwrite"},
        {"run line.json --trace new --record ./new", "would overwrite"},
        {"run line.json --record ''", "--record"},
        {"run line.json --trace - --record -", "both be standard output"},
        {"view in.jsonl -o in.jsonl", "would overwrite"},
        {"check line.json --write echo.json", "would overwrite"},
        {"types delya", "did you mean \"delay\""}};
    for (const auto& [arguments, cause] : cases) session.check_ends(std::string{"rtdevs "} + arguments, 2, cause);
    CHECK(session.read("echo.json") == model);
    CHECK(session.read("in.jsonl") == "// Precious\n");
}

TEST_CASE("the commands that describe a model") {
    const Session session;
    CHECK(session.output("rtdevs check line.json --write whole.json") ==
          "line.json is valid: 2 atomic models, 1 input, 1 output\n");
    CHECK(session.output("rtdevs check line.json --write -") == session.read("whole.json"));
    CHECK(session.output("rm echo.json; rtdevs run whole.json") == line_output);
    CHECK(session.output("rtdevs graph whole.json").starts_with("digraph"));
    CHECK(mentions(session.output("rtdevs types generator"), "period"));
    CHECK(mentions(session.output("rtdevs types"), "batch"));
    CHECK(mentions(session.output("rtdevs schema"), "\"Cyx\""));
    CHECK(session.output("rtdevs run whole.json --quiet --trace t.csv; cat t.csv").starts_with("t,step,"));
    CHECK(mentions(session.output("rtdevs run whole.json --trace - | rtdevs view - -o t.html; cat t.html"),
                   "wait.delay"));
}

TEST_CASE("a run that cannot write, or fails, exits with 1 and the cause") {
    const Session session;
    for (const std::string time : {"", " --speed 1000"}) {
        const std::string endless = "rtdevs run line.json --set source.count=1000000000000" + time;
        session.check_ends(endless + " >/dev/full", 1, "cannot write standard output: No space left");
        session.check_ends(endless + " --quiet --trace /dev/full", 1,
                           "cannot write the trace \"/dev/full\": No space left");
        session.check_ends(endless + " --quiet --record /dev/full", 1,
                           "cannot write the recording \"/dev/full\": No space left");
        session.check_ends(endless + " | head -1", 1, "Broken pipe");
        session.check_ends("rtdevs run line.json >/dev/full" + time, 1, "No space left");
    }
    const auto ran =
        session.run("rtdevs run line.json --set source.start=2562047.78h --set source.period=1min --record r");
    CHECK(ran.code == 1);
    CHECK(mentions(ran.err, "\"source\""));
    const auto replayed = session.run("rtdevs replay line.json r");
    CHECK(replayed.code == 1);
    CHECK(replayed.err == ran.err);
}

TEST_CASE("the realtime section sets the policies, and the flags override it") {
    const Session session;
    // No machine keeps up at this speed.
    const std::string call =
        "rtdevs run line.json --realtime --set source.count=1000 --set realtime.speed=1e9 --set "
        "realtime.tolerance=1ns ";
    session.check_ends(call + "--set realtime.late=fail", 1, "past its tolerance of 1ns");
    session.check_ends(call + "--set realtime.late=fail --tolerance 1h --stats", 0, "late instants   0,");
    session.check_ends(call + "--set realtime.late=fail --late slip", 0, "late, and slips");

    const auto expired = session.run(call + "--set realtime.expiry.done=0 --record r");
    CHECK(expired.code == 0);
    CHECK(expired.out.empty());
    CHECK(mentions(expired.err, "1000 expired outputs"));
    CHECK(std::count(expired.err.begin(), expired.err.end(), '\n') <= 9);
    CHECK(session.output("rtdevs replay line.json r").empty());
}

TEST_CASE("in real time a line without t means now, and the run lasts while the input is open") {
    const Session session;
    const auto ran = session.live("run line.json --input - --speed 100", R"(
        await grep -q '"value":3' out
        echo '{"port":"extra","value":"now"}' >&3; await grep -q now out
        echo '{"t":0.1,"port":"extra","value":"overdue"}' >&3; exec 3>&-)");
    CHECK(ran.code == 0);
    CHECK(ran.out.starts_with(line_output));
    CHECK(ran.out.ends_with("\"overdue\"}\n"));
    CHECK(mentions(ran.err, "a line for 0.1 s has come too late"));
}

TEST_CASE("a signal ends a run in order") {
    const Session session;
    for (const std::string signal : {"INT", "TERM"}) {
        for (const std::string how :
             {"--set source.count=1000000000000 --quiet --trace-only source", "--speed 10 --input -", "--input -"}) {
            INFO(signal, how);
            const auto ran = session.live("run line.json --record r --trace t " + how,
                                          R"(echo '{"t":1,"port":"extra","value":0}' >&3
                                             await grep -qs '"t":0.2' t; kill -)" +
                                              signal + " $run");
            CHECK(ran.code == 0);
            CHECK(mentions(ran.err, "stopped by SIG" + signal));
            CHECK(mentions(session.output("tail -1 r; rm t"), R"("end":"complete")"));
        }
    }
}

TEST_CASE("a reader that has stopped does not hold up a real-time run, nor its end") {
    const Session session;
    session.output("mkfifo out");
    const auto ran = session.live("run line.json --set source.count=5000 --speed 10000 --input - --record r",
                                  R"(await grep -qs '"t":500.15' r; kill $run)");
    CHECK(ran.code == 1);
    CHECK(mentions(ran.err, "standard output: its reader has stopped reading"));
}

TEST_CASE("signals pause and resume a real-time run") {
    const Session session;
    const auto ran = session.live("run echo.json --realtime --input -", R"(
        echo '{"port":"in","value":"first"}' >&3; await grep -q first out
        kill -USR1 $run; await grep -q paused err
        echo '{"port":"in","value":"second"}' >&3; exec 3>&-; sleep 0.1; cp out paused
        kill -USR2 $run)");
    CHECK(ran.code == 0);
    CHECK(!mentions(session.read("paused"), "second"));
    CHECK(mentions(ran.out, "second"));
}

TEST_CASE("replay gives the output and the trace of the run, with its seed and overrides") {
    const Session session;
    session.write("in.jsonl", R"({"t":0.1,"port":"extra","value":{"a":null}})");
    for (const std::string time : {"", "--speed 100"}) {
        const std::string out = session.output(
            R"(rtdevs run line.json --input in.jsonl --set 'source.period={"exponential":0.1}' --seed 5 --record r --trace t )" +
            time);
        CHECK(session.output("rtdevs replay line.json r --trace again") == out);
        CHECK(session.read("again") == session.read("t"));
        CHECK(session.output("rtdevs replay line.json - --keep-hierarchy <r") == out);
    }
    session.check_ends("rtdevs replay line.json r --trace r", 2, "would overwrite");
    session.check_ends("rtdevs replay line.json t", 2, "not a recording");
    session.check_ends("rtdevs replay echo.json r", 2, "recorded from line.json");
    session.check_ends("sed '1s/:1,/:2,/' r | rtdevs replay line.json -", 2, "version 2");
    session.check_ends("sed '3s/step/stop/' r | rtdevs replay line.json -", 2, "standard input:3: unknown key");
    session.check_ends("sed 's/null/5/' r | rtdevs replay line.json -", 1, "the replay has diverged between 0");
    session.check_ends("sed -i s/0.25/0.26/ line.json; rtdevs replay line.json r", 2, "line.json is not the model");
    session.check_ends("rtdevs replay line.json r --force", 1, "diverged");
}

TEST_CASE("a killed run's recording replays up to its last whole entry") {
    const Session session;
    const auto ran = session.live("run line.json --speed 100 --input - --record r", R"(
        await grep -q '"value":3' out; await grep -q '"t":0.45,"step":1' r; kill -9 $run)");
    CHECK(ran.code == 137);
    const auto replayed = session.run("rtdevs replay line.json r");
    CHECK(replayed.code == 0);
    CHECK(replayed.out == line_output);
    CHECK(mentions(replayed.err, "cut short"));
}

TEST_CASE("a recording of format version 1 still replays") {
    CHECK(Session{}.output("rtdevs replay line.json $CHECKOUT/tests/rt/program/version1.jsonl") ==
          R"({"t":0.25,"port":"done","value":1}
{"t":0.3,"port":"done","value":"é"}
{"t":0.35,"port":"done","value":2}
)");
}

}  // namespace program_tests
