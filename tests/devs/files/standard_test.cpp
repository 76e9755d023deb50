#include "runs.hpp"

#include <devs/harness.hpp>
#include <devs/standard/batch.hpp>
#include <devs/standard/delay.hpp>
#include <devs/standard/generator.hpp>
#include <devs/standard/queue.hpp>
#include <devs/standard/router.hpp>
#include <devs/standard/server.hpp>
#include <devs/standard/statistics.hpp>

namespace file_tests {
namespace {

using namespace devs::standard;
template <class T>
using Timed = std::vector<std::pair<devs::Duration, T>>;

/// A generator with these parameters feeds the component "x", whose port `output` leaves the model.
std::string fed(const std::string& generator, const std::string& x, const std::string& output = "out") {
    return R"({"outputs": ["o"], "components": {"g": {"type": "generator", "params": {)" + generator + R"(}}, "x": )" +
           x + R"(}, "Cyx": [["g.out", "x.in"]], "Cyy": [["x.)" + output + R"(", "o"]]})";
}

/// A number in the last report of a statistics component.
double reported(const std::string& outputs, const std::string& key) {
    return std::stod(outputs.substr(outputs.rfind('"' + key + "\":") + key.size() + 3));
}

Summary summary_of_draws(const RandomTime& time) {
    devs::Random random{1};
    Tally tally{Tally::Measure::value, {}};
    for (int draw = 0; draw < 20'000; ++draw) tally.add(devs::to_seconds(time.draw(random)), {});
    return tally.summary({});
}

/// Passes its input on, so that what is coupled to it takes the type `T`.
template <class T>
struct Typed final : devs::Coupled {
    devs::In<T> in{*this, "in"};
    devs::Out<T> out{*this, "out"};

    Typed() {
        auto& pass = add<Delay<T>>("pass", 0s);
        couple(in, pass.in);
        couple(pass.out, out);
    }
};

}  // namespace

TEST_CASE("a generator sends 1, 2, 3 from its start, or a value, or the time") {
    const std::string pass = R"({"type": "delay", "params": {"time": 0}})";
    CHECK(run_text(fed(R"("period": "100ms", "count": 3)", pass)) == "0 o 1;0.1 o 2;0.2 o 3;");
    CHECK(run_text(fed(R"("period": 0, "start": "1 min", "count": 2)", pass)) == "60 o 1;60 o 2;");
    CHECK(run_text(fed(R"("period": 1, "count": 0)", pass)).empty());
    CHECK(run_text(fed(R"("period": 1, "count": 1, "value": {"a": [null]})", pass)) == R"(0 o {"a":[null]};)");
    CHECK(run_text(fed(R"("period": 1, "count": 1, "start": 0.5, "sends": "time")", pass)) == "0.5 o 0.5;");

    devs::Harness<Generator<int>> endless{GeneratorSettings{.period = 1s}};
    endless.run_until(999s);
    CHECK(endless.sent(endless->out).size() == 1000);
}

TEST_CASE("a delay holds any number of values, and those due together leave in one step") {
    devs::Coupled top;
    auto& delay = top.add<Delay<int>>("delay", 2s);
    auto& batch = top.add<Batch<int>>("batch");
    auto& out = top.add_output<std::vector<int>>("out");
    top.couple(delay.out, batch.in);
    top.couple(batch.out, out);
    devs::RootCoordinator root{top};
    Timed<std::vector<int>> arrays;
    root.on_output(out, [&](const auto& array) { arrays.emplace_back(root.now().time_since_epoch(), array); });
    for (const int value : {1, 2}) {
        root.inject(delay.in, value);
        root.step();
    }
    root.run_before(2s);
    root.inject(delay.in, 3);
    root.run();
    CHECK(arrays == Timed<std::vector<int>>{{2s, {1, 2}}, {4s, {3}}});
}

TEST_CASE("values with random delays overtake one another, and none is lost") {
    devs::Harness<Delay<int>> test{RandomTime::uniform(0s, 10s)};
    for (int value = 0; value < 100; ++value) test.input(value * 100ms, test->in, value);
    test.run_until(20s);
    std::vector<int> values;
    for (const auto& output : test.sent(test->out)) values.push_back(output.second);
    CHECK_FALSE(std::is_sorted(values.begin(), values.end()));
    std::sort(values.begin(), values.end());
    CHECK(std::unique(values.begin(), values.end()) - values.begin() == 100);
}

TEST_CASE("a batch has one array for each bag: a classic run delivers messages one at a time") {
    const std::string parts =
        R"({"outputs": ["o"], "Cyx": [["g[*].out", "b.in"]], "Cyy": [["b.out", "o"]], "components": {
        "g": {"type": "generator", "copies": 2, "params": {"period": 1, "count": 1, "value": "${i}"}}, "b": {"type": "batch"}})";
    CHECK(run_text(parts + "}") == "0 o [0,1];");
    CHECK(run_text(parts + R"(, "select": []})") == "0 o [0];0 o [1];");
    CHECK(run_text(fed(R"("period": 0, "count": 2)", R"({"type": "batch"})")) == "0 o [1];0 o [2];");
}

TEST_CASE("a queue releases a value for each call, and drops what has no room") {
    for (const bool last_first : {false, true}) {
        devs::Harness<Queue<int>> test{WaitingRules{2, last_first}};
        for (const int value : {1, 2, 3, 4}) test.input(1s, test->in, value);
        for (const auto time : {3s, 4s, 5s}) test.input(time, test->next, 0);
        test.input(6s, test->in, 5);
        test.run_until(10s);
        CHECK(test.sent(test->out) == Timed<int>{{1s, 1}, {3s, last_first ? 3 : 2}, {4s, last_first ? 2 : 3}, {6s, 5}});
        CHECK(test.sent(test->dropped) == Timed<int>{{1s, 4}});
        CHECK(test.sent(test->wait) == Timed<double>{{1s, 0}, {3s, 2}, {4s, 3}, {6s, 0}});
        CHECK(test.sent<double>(test->length) == Timed<double>{{0s, 0}, {1s, 2}, {3s, 1}, {4s, 0}});
    }
}

TEST_CASE("a server serves several at once, and one that leaves makes room for one that comes just then") {
    devs::Harness<Server<int>> test{ServerSettings{.time = 3s, .servers = 2, .waiting = {1}, .levels = true}};
    for (const int value : {1, 2, 3, 4}) test.input(value * 500ms, test->in, value);
    test.input(3500ms, test->in, 5);
    test.run_until(1min);
    CHECK(test.sent(test->out) == Timed<int>{{3500ms, 1}, {4s, 2}, {6500ms, 3}, {7s, 5}});
    CHECK(test.sent(test->dropped) == Timed<int>{{2s, 4}});
    CHECK(test.sent(test->wait) == Timed<double>{{3500ms, 0}, {4s, 0}, {6500ms, 2}, {7s, 0.5}});
    CHECK(test.sent(test->stay) == Timed<double>{{3500ms, 3}, {4s, 3}, {6500ms, 5}, {7s, 3.5}});
    // NOLINTBEGIN(bugprone-unchecked-optional-access)
    CHECK(test.sent<double>(*test->length) == Timed<double>{{0s, 0}, {1500ms, 1}, {4s, 0}});
    CHECK(test.sent<double>(*test->busy) == Timed<double>{{0s, 0}, {500ms, 1}, {1s, 2}, {6500ms, 1}, {7s, 0}});
    // NOLINTEND(bugprone-unchecked-optional-access)
}

TEST_CASE("a router takes turns, picks the least busy output, or draws by weight") {
    devs::Harness<Router<int>> turns{Routing{2}};
    for (const int value : {1, 2, 3}) turns.input(0s, turns->in, value);
    turns.run_until(0s);
    CHECK(turns.sent<int>(turns->out[0]) == Timed<int>{{0s, 1}, {0s, 3}});

    devs::Harness<Router<int>> least{Routing{3, Routing::Policy::least_busy}};
    for (const int value : {1, 2, 3}) least.input(0s, least->in, value);
    least.input<int>(1s, least->done[1], 0);
    least.input(1s, least->in, 4);
    least.run_until(1s);
    CHECK(least.sent<int>(least->out[1]) == Timed<int>{{0s, 2}, {1s, 4}});

    Routing weighted{{1.0, 0.0, 3.0}};
    devs::Random random{1};
    std::array<int, 3> counts{};
    for (int draw = 0; draw < 10'000; ++draw) ++counts.at(weighted.choose(random));
    CHECK(counts[1] == 0);
    CHECK(counts[2] == doctest::Approx(7500).epsilon(0.02));
}

TEST_CASE("statistics of values, fields, ages and levels") {
    const auto statistics = [](const std::string& generator, const std::string& params, const char* output = "mean") {
        return run_text(fed(R"("period": 1, "count": 5)" + generator,
                            R"({"type": "statistics", "params": {)" + params + "}}", output));
    };
    CHECK(statistics("", R"("samples": 3, "warmup": 2)", "out") ==
          R"(4 o {"count":3,"deviation":1.0,"max":5.0,"mean":4.0,"min":3.0};)");
    CHECK(statistics("", R"("every": 2)") == "2 o 1.5;4 o 2.5;6 o 3.0;");
    CHECK(statistics(R"(, "value": {"size": 7})", R"("samples": 5, "field": "size")") == "4 o 7.0;");
    CHECK(statistics(R"(, "value": 0)", R"("samples": 5, "measure": "age")") == "4 o 2.0;");
    CHECK(statistics("", R"("every": 10, "measure": "level")") == "10 o 4.0;");
    CHECK_THROWS_WITH_AS(statistics(R"(, "value": "x")", ""), doctest::Contains{R"(got "x", which is not a number)"},
                         devs::RunError);
}

TEST_CASE("random times have their distributions, and are never negative") {
    const Summary exponential = summary_of_draws(RandomTime::exponential(2s));
    CHECK(exponential.mean == doctest::Approx(2).epsilon(0.02));
    CHECK(exponential.deviation == doctest::Approx(2).epsilon(0.02));
    const Summary uniform = summary_of_draws(RandomTime::uniform(1s, 3s));
    CHECK(uniform.mean == doctest::Approx(2).epsilon(0.01));
    CHECK((uniform.min >= 1 && uniform.max <= 3));
    const Summary normal = summary_of_draws(RandomTime::normal(10s, 2s));
    CHECK(normal.mean == doctest::Approx(10).epsilon(0.01));
    CHECK(normal.deviation == doctest::Approx(2).epsilon(0.02));
    CHECK(summary_of_draws(RandomTime::normal(0s, 1s)).min > 0);
}

// At half load the standard error of 50,000 customers' mean wait is about 2%.
TEST_CASE("queues written only in JSON meet their analytic mean waits") {
    const auto mean_wait = [](Sets sets) {
        sets.emplace_back("customers=50000");
        return reported(outputs_of(devs::load_model("docs/examples/models/mm1.json", {}, sets)), "mean");
    };
    const auto near = [](double exact) { return doctest::Approx(exact).scale(0).epsilon(0.07); };
    CHECK(mean_wait({"service=0.5"}) == near(0.5));                        // M/M/1
    CHECK(mean_wait({"desk.time=0.5"}) == near(0.25));                     // M/D/1
    CHECK(mean_wait({"service=1", "desk.servers=2"}) == near(1.0 / 3.0));  // M/M/2
}

TEST_CASE("in a file the standard types carry the registered type that they are coupled to") {
    devs::Registry registry;
    registry.message<std::vector<int>>("ints");
    registry.add<Typed<int>>("of_int").add<Typed<std::string>>("of_string").add<Typed<std::vector<int>>>("of_ints");
    registry.add<Typed<char>>("of_char");
    const auto chain = [](const std::string& first, const std::string& middle, const std::string& last) {
        return R"({"outputs": ["o"], "components": {"g": {"type": "generator", "params": {"period": 1, "count": 1}},
            "a": {"type": ")" +
               first + R"("}, "b": )" + middle + R"(, "c": {"type": ")" + last + R"("}},
            "Cyx": [["g.out", "a.in"], ["a.out", "b.in"], ["b.out", "c.in"]], "Cyy": [["c.out", "o"]]})";
    };
    const std::string server = R"({"type": "server", "params": {"time": 2}})";
    CHECK(run_text(chain("of_int", server, "of_int"), {}, registry) == "2 o 1;");
    CHECK(run_text(chain("of_string", server, "of_string"), {"g.value=hi"}, registry) == R"(2 o "hi";)");

    devs::Harness<devs::Coupled> arrays{
        devs::load_model_text(chain("of_int", R"({"type": "batch"})", "of_ints"), registry).model};
    CHECK_NOTHROW(arrays.expect(0s, "o", std::vector<int>{1}));

    check_says(mistakes_in(chain("of_int", server, "of_string"), {}, registry), "unlike types");
    check_says(mistakes_in(chain("of_string", server, "of_string"), {}, registry), "cannot make one");
    check_says(mistakes_in(chain("of_char", server, "of_char"), {}, registry), "that type is not registered");
}

}  // namespace file_tests
