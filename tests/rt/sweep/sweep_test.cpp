#include <devs/error.hpp>
#include <devs/json.hpp>
#include <devs/random.hpp>
#include <rt/sweep/estimates.hpp>
#include <rt/sweep/ledger.hpp>
#include <tests/support/scratch.hpp>

#include <doctest/doctest.h>

#include <atomic>

namespace {

using namespace rt::sweep;

Study dice_study(std::uint64_t replications) {
    const auto roll = [](const Run& run) {
        const double sides = 6.0 * static_cast<double>(run.point + 1);
        return Figures{devs::Random{run.seed}.uniform(0, sides), sides, NAN};
    };
    return {.identity = "dice",
            .columns = {{"die", "face"}, {"die", "sides"}, {"nothing"}},
            .run = roll,
            .grid = Grid{{parse_axis("sides=6,12")}},
            .replications = replications};
}

std::string results_of(const Study& study, std::size_t jobs, const std::string& name = "runs.jsonl") {
    const Scratch scratch;
    run(study, {.jobs = jobs, .out = scratch.path(name)});
    return scratch.read(name);
}

}  // namespace

TEST_CASE("an axis takes lists, ranges and JSON values") {
    using Values = std::vector<std::string>;
    CHECK(parse_axis("a.b=1ms, 2 ms").values == Values{"1ms", "2 ms"});
    CHECK(parse_axis("n=-1..1,1.5").values == Values{"-1", "0", "1", "1.5"});
    CHECK(parse_axis(R"(t={"uniform":[1,2]},"a\",b")").values == Values{R"({"uniform":[1,2]})", R"("a\",b")"});
    for (const char* wrong : {"n", "=1", "n=", "n=1,,2", "n=3..1", "n=1..2000000000"})
        CHECK_THROWS_AS(parse_axis(wrong), devs::ModelError);

    const Grid grid{{parse_axis("a=1,2"), parse_axis("b=x,y,z")}};
    CHECK(grid.size() == 6);
    CHECK(grid.settings(4) == Values{"a=2", "b=y"});
    CHECK_THROWS_AS((Grid{{parse_axis("a=1"), parse_axis("a=2")}}), devs::ModelError);
    CHECK_THROWS_AS((Grid{{parse_axis("a=1..1000"), parse_axis("b=1..1000")}}), devs::ModelError);
}

TEST_CASE("confidence intervals follow Student's t") {
    for (const auto& entry : {std::pair{2U, 12.7062}, {6U, 2.5706}, {7U, 2.4469}, {20U, 2.0930}, {1001U, 1.9623}}) {
        const Estimate estimate = detail::estimate({.count = entry.first, .deviation = std::sqrt(entry.first)});
        CHECK(estimate.margin == doctest::Approx(entry.second).epsilon(1e-4));
    }
    CHECK(std::isnan(detail::estimate({.count = 1}).margin));
}

TEST_CASE("results are the same on any number of threads") {
    const Study study = dice_study(500);
    const std::string alone = results_of(study, 1);
    CHECK(std::count(alone.begin(), alone.end(), '\n') == 1000);
    const devs::Json first = devs::parse_json(alone.substr(0, alone.find('\n')));
    CHECK(first == devs::Json{{"params", {{"sides", 6}}},
                              {"replication", 0},
                              {"seed", 0},
                              {"die", {{"face", devs::Random{0}.uniform(0, 6)}, {"sides", 6}}},
                              {"nothing", nullptr}});
    for (const std::size_t jobs : {2U, 7U}) CHECK(results_of(study, jobs) == alone);
}

TEST_CASE("a run that fails is reported, and is left out of the means") {
    const Scratch scratch;
    const auto second_fails = [](const Run& run) {
        if (run.replication == 1) throw std::runtime_error{"-bad, \"very\""};
        return Figures{static_cast<double>(run.replication)};
    };
    const Study study{.columns = {{"=n"}}, .run = second_fails, .replications = 3, .seed = 2};
    const Outcome outcome = run(study, {.out = scratch.path("runs.csv"), .summary = scratch.path("means.csv")});
    CHECK(outcome.failures == 1);
    CHECK(scratch.read("runs.csv") ==
          "replication,seed,'=n,error\n0,2000000000,0,\n1,2000000001,,\"'-bad, \"\"very\"\"\"\n2,2000000002,2,\n");
    CHECK(scratch.read("means.csv") == "figure,runs,mean,low,high\n'=n,2,1,-11.706205,13.706205\n");
}

TEST_CASE("an unfinished sweep resumes, with runs that finished out of order and a line cut short") {
    const Scratch scratch;
    Study study = dice_study(10);
    const std::string whole = results_of(study, 1, "runs.csv");
    const Settings settings{.jobs = 2, .out = scratch.path("runs.csv")};
    {
        detail::Ledger ledger{study, settings, 1};
        detail::Report report;
        for (const unsigned index : {0U, 1U, 7U, 19U}) report.results.push_back({index, study.run(study.at(index))});
        ledger.exchange(report);
        CHECK(ledger.flush() == 4);
    }
    std::ofstream{settings.out + ".progress", std::ios::app} << "[5,[1.0,6";

    Study other = study;
    other.seed = 1;
    CHECK_THROWS_WITH_AS(run(other, settings), doctest::Contains("other arguments"), devs::ModelError);

    std::atomic<int> runs = 0;
    study.run = [&runs, inner = study.run](const Run& run) { return ++runs, inner(run); };
    run(study, settings);
    CHECK(runs == 16);
    CHECK(scratch.read("runs.csv") == whole);
    CHECK_FALSE(std::filesystem::exists(settings.out + ".progress"));
    CHECK_THROWS_WITH_AS(run(study, settings), doctest::Contains("exists"), devs::ModelError);
    CHECK(scratch.read("runs.csv") == whole);
}

TEST_CASE("a full disk ends the sweep") {
    CHECK_THROWS_WITH_AS(run(dice_study(max_replications), {.out = "/dev/full"}), doctest::Contains("No space left"),
                         devs::RunError);
}
