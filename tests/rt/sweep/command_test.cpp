#include <tests/support/scratch.hpp>

#include <doctest/doctest.h>

#include <algorithm>

namespace {

const std::string queue_sweep =
    "rtdevs sweep $CHECKOUT/docs/examples/models/mm1.json --set customers=200 --grid service=0.5,700ms ";

const char* const echo_model = R"({"inputs": ["in"], "outputs": ["out", "quiet"],
    "components": {"wait": {"type": "delay", "params": {"time": 1}}},
    "Cxx": [["in", "wait.in"]], "Cyy": [["wait.out", "out"]]})";

}  // namespace

TEST_CASE("sweep gives the count and the mean of each output") {
    const Scratch scratch;
    scratch.write("echo.json", echo_model);
    scratch.write("in.jsonl", R"({"t":0,"port":"in","value":1}
{"t":1,"port":"in","value":"text"}
{"t":2,"port":"in","value":{"mean":4}}
{"t":3,"port":"in","value":100})");
    const Scratch::Ran ran = scratch.run("rtdevs sweep echo.json --input - --until 3 --grid wait.time=1,3s <in.jsonl");
    CHECK(ran.code == 0);
    CHECK(ran.out == R"({"params":{"wait.time":1},"replication":0,"seed":0,)"
                     R"("outputs":{"out":{"count":3,"mean":2.5},"quiet":{"count":0,"mean":null}}})"
                     "\n"
                     R"({"params":{"wait.time":"3s"},"replication":0,"seed":0,)"
                     R"("outputs":{"out":{"count":1,"mean":1},"quiet":{"count":0,"mean":null}}})"
                     "\n");
}

TEST_CASE("sweep refuses a wrong call before any run, and overwrites nothing") {
    const Scratch scratch;
    scratch.write("echo.json", echo_model);
    for (const std::string wrong : {"--grid wait.time=1,soon", "--replications 0", "--out echo.json",
                                    "--summary echo.json", "--out a --summary ./a", "--out no/such/folder"}) {
        INFO(wrong);
        const Scratch::Ran ran = scratch.run("rtdevs sweep echo.json " + wrong);
        CHECK(ran.code == 2);
        CHECK(ran.out.empty());
    }
    CHECK(scratch.read("echo.json") == echo_model);
}

TEST_CASE("an interrupted sweep keeps what it finished") {
    const Scratch scratch;
    const Scratch::Ran ran = scratch.run(queue_sweep + R"(--replications 100000000 --out runs.csv &
        until [[ $(wc -l <runs.csv) -gt 5 ]] || ! kill -0 $!; do sleep 0.02; done
        kill -TERM $!; wait $!)");
    CHECK(ran.code == 1);
    CHECK(ran.err.find("the same command resumes") != std::string::npos);
    CHECK(scratch.run("[[ $(wc -l <runs.csv.progress) -ge $(wc -l <runs.csv) ]]").code == 0);
}

TEST_CASE("results are the same on MPI ranks") {
    const Scratch scratch;
    // Open MPI itself is not clean under the sanitizers.
    const std::string mpirun =
        "ASAN_OPTIONS=detect_leaks=0 TSAN_OPTIONS=report_bugs=0 mpirun --allow-run-as-root --oversubscribe "
        "--mca btl self,vader --mca pml ob1 --mca oob_tcp_if_include lo ";
    const std::string sweep = queue_sweep + "--replications 100 ";
    const Scratch::Ran spread = scratch.run(mpirun + "-n 3 " + sweep + "--jobs 2");
    if (spread.code == 127 || spread.err.find("install libopenmpi-dev") != std::string::npos) {
        MESSAGE("skipped: no MPI");
        return;
    }
    const Scratch::Ran alone = scratch.run(sweep + "--jobs 1");
    CHECK(spread.code == 0);
    CHECK(std::count(alone.out.begin(), alone.out.end(), '\n') == 200);
    CHECK(spread.out == alone.out);

    const Scratch::Ran mixed = scratch.run(mpirun + "-n 1 " + sweep + ": -n 1 " + sweep + "--seed 1");
    CHECK(mixed.code == 2);
    CHECK(mixed.err.find("rank 1 has another model") != std::string::npos);
}
