#include <bench/report/results.hpp>
#include <bench/suites.hpp>
#include <devs/error.hpp>
#include <soccer/main.hpp>

#include <doctest/doctest.h>

namespace {

bench::Row measured(const std::string& words) {
    static const devs::Registry registry = soccer::standard_registry();
    return bench::Request{words, {.registry = &registry, .repeats = 1}}.measure();
}

TEST_CASE("engine rows count what their definitions call for, merged or not") {
    struct Counts {
        std::string row;
        double models, internal, events;
    };
    for (const Counts& expected : std::vector<Counts>{{"LI 5 4", 13, 13, 13},
                                                      {"LI 5 4 --classic", 13, 13, 13},
                                                      {"HI 5 4", 13, 31, 31},
                                                      {"HO 5 4", 13, 31, 31},
                                                      {"HI 1 1", 1, 1, 1},
                                                      {"HOmod 4 3", 19, 64, 139},
                                                      {"ring 3 2 100", 3, 100, 100},
                                                      {"ring 3 2 100 --classic", 3, 100, 100},
                                                      {"timers 50 1 500", 50, 500, 500},
                                                      {"mixed 50 0 500", 50, 500, 500},
                                                      {"ties 9000 0 9000", 9000, 9000, 9000},
                                                      {"ties 50 0 500", 50, 500, 500},
                                                      {"ties 50 0 500 --classic", 50, 500, 500},
                                                      {"spread 50 0 500", 50, 500, 500},
                                                      {"fan 7 0 10", 8, 10, 70},
                                                      {"strings 100 3 20", 3, 20, 20},
                                                      {"broadcast 100 7 10", 8, 10, 70},
                                                      {"churn 20 100", 21, 100, 100}}) {
        for (const char* flag : {"", " --keep-hierarchy"}) {
            const bench::Row row = measured(expected.row + flag);
            CAPTURE(row.name);
            CHECK(row.find("models") == expected.models);
            CHECK(row.find("internal") == expected.internal);
            CHECK(row.find("events") == expected.events);
        }
    }
}

TEST_CASE("a run whose counts are wrong is an error") {
    CHECK_THROWS_WITH_AS(bench::verify_count("samples", 4, 5), "the run is wrong: it counted 4 samples, not 5",
                         devs::RunError);
}

TEST_CASE("each latency row takes the samples that were asked for, and so does its baseline") {
    for (const std::string name :
         {"timer", "inject sleep", "inject precise", "inject spin", "udp", "activity", "crowd 5", "route hops 3",
          "route depth 3", "route fan-out 3", "route fan-in 3", "route payload 99"}) {
        const bool route = name.starts_with("route");
        for (const std::string flag : {"", " --realtime"}) {
            if (!route && !flag.empty()) continue;
            const bench::Row row = measured((name + " 20 5000").append(flag));
            CAPTURE(row.name);
            CHECK(row.find("samples") == 20);
            CHECK(row.find("p50_us") >= 0);
            CHECK(row.find("p50_us") <= row.find("max_us"));
            CHECK(row.find("baseline_p99_us").has_value() == (!route && name != "crowd 5"));
        }
    }
    CHECK(measured("flood 2000 3").find("inputs_per_second") > 0);
}

TEST_CASE("the agent's stages end in the order of its couplings") {
    const bench::Row row = measured("agent");
    CHECK(row.find("samples") > 50);
    const auto stage = [&](std::string_view name) {
        const auto part =
            std::find_if(row.parts.begin(), row.parts.end(), [&](const bench::Row& it) { return it.name == name; });
        REQUIRE(part != row.parts.end());
        return part->find("p50_us");
    };
    CHECK(stage("Receiver") < stage("PlayerPosition"));
    CHECK(stage("PlayerPosition") < stage("Planner"));
    CHECK(stage("Planner") < stage("Sender"));
}

TEST_CASE("every row of every suite is a valid request") {
    for (const bench::Suite& suite : bench::all_suites())
        CHECK(bench::requests_for(suite.name, {}).size() == suite.rows.size());
}

TEST_CASE("plots keep a name as text, and draw a curve only through several sizes") {
    bench::Results results{{"<cpu & co>"}, {{"route hops 1 9 9", {{"p50_us", 0}, {"p99_us", 2}}}}};
    CHECK(bench::plot_scaling(results).empty());
    results.rows.push_back({"route hops 8 9 9", {{"p50_us", 3}, {"p99_us", 40}}});
    for (const std::string& svg : {bench::plot_scaling(results), bench::plot_latencies(results)}) {
        CHECK(svg.find("&lt;cpu &amp; co&gt;") != std::string::npos);
        CHECK(svg.find("route hops N 9 9") != std::string::npos);
        CHECK(svg.find("nan") == std::string::npos);
        CHECK(svg.find("inf") == std::string::npos);
    }
}

}  // namespace
