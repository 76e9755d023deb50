#include "automaton.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace oracle {
namespace {

std::string describe(const std::vector<Event>& trace, std::size_t index) {
    if (index >= trace.size()) return "nothing";
    constexpr std::array kinds{"initial", "internal", "external", "confluent", "at input", "at output", "removed"};
    const Event& event = trace[index];
    return fmt::format("t={} step={} model={} {} {} {}", devs::format_seconds(event.stamp.time), event.stamp.step,
                       event.model, kinds.at(event.kind), event.detail, event.value);
}

std::string first_difference(const std::vector<Event>& expected, const std::vector<Event>& actual) {
    if (expected == actual) return "";
    const std::size_t index =
        std::mismatch(expected.begin(), expected.end(), actual.begin(), actual.end()).first - expected.begin();
    return fmt::format("event {}: expected {}, got {}", index, describe(expected, index), describe(actual, index));
}

/// The transitions of one step are independent, so the engine orders them only for observers.
std::vector<Event> by_step_and_model(std::vector<Event> trace) {
    std::stable_sort(trace.begin(), trace.end(), [](const Event& a, const Event& b) {
        return a.stamp == b.stamp ? a.model < b.model : a.stamp < b.stamp;
    });
    return trace;
}

/// A classic run starts its models by priority, and the reference as declared. Neither can affect a model.
std::vector<Event> with_starts_by_model(std::vector<Event> trace) {
    const auto is_start = [](const Event& event) { return event.kind == Event::initial; };
    for (auto first = trace.begin(); first != trace.end();) {
        const auto last = std::find_if_not(first, trace.end(), is_start);
        std::sort(first, last, [](const Event& a, const Event& b) { return a.model < b.model; });
        first = std::find_if(last, trace.end(), is_start);
    }
    return trace;
}

void check_scenario(const Scenario& scenario, const Traces& expected, Driving driving) {
    const std::vector<Event> transitions = by_step_and_model(expected.transitions);
    const auto checked_run = [&](bool keep_hierarchy, bool observe) {
        INFO("keep_hierarchy ", keep_hierarchy, ", observed ", observe);
        Traces actual = run_engine(scenario, keep_hierarchy, observe, driving);
        REQUIRE(first_difference(transitions, by_step_and_model(std::move(actual.transitions))) == "");
        REQUIRE(first_difference(expected.outputs, actual.outputs) == "");
        return std::move(actual.observed);
    };
    const std::vector<Event> observed = checked_run(false, true);
    if (scenario.top.shape.classic) {
        REQUIRE(first_difference(with_starts_by_model(expected.observed), with_starts_by_model(observed)) == "");
    } else {
        REQUIRE(first_difference(expected.observed, observed) == "");
    }
    REQUIRE(first_difference(observed, checked_run(true, true)) == "");
    // With no observer, routes are shortened and transitions go unsorted.
    checked_run(false, false);
    checked_run(true, false);
}

/// RTDEVS_TEST_SCALE multiplies the number of hierarchies, for a longer search.
void check_against_reference(int count, Shape shape) {
    const char* scale = std::getenv("RTDEVS_TEST_SCALE");
    if (scale) count *= std::stoi(scale);
    std::size_t transitions = 0;
    for (int seed = 0; seed < count; ++seed) {
        shape.classic = seed % 2 == 1;
        const Scenario scenario = draw_scenario(seed, shape);
        const Traces expected = run_reference(scenario);
        transitions += expected.transitions.size();
        INFO("seed ", seed);
        check_scenario(scenario, expected, seed % 3 == 0 ? Driving::step_by_step : Driving::at_once);
    }
    CHECK(transitions > 3U * count);
}

TEST_SUITE("the engine agrees with the reference simulator") {
    TEST_CASE("on a lone atomic model") { check_against_reference(100, {.depth = 0}); }
    TEST_CASE("on flat models") { check_against_reference(600, {.depth = 1, .max_width = 5}); }
    TEST_CASE("on hierarchies") { check_against_reference(700, {.depth = 3}); }
    TEST_CASE("on deep hierarchies") { check_against_reference(60, {.depth = 6, .max_width = 2}); }
    TEST_CASE("with timers from nanoseconds to days") {
        check_against_reference(200, {.depth = 2, .timers = Timers::nanoseconds_to_days});
    }
    TEST_CASE("with changing structure") { check_against_reference(400, {.depth = 3, .dynamic = true}); }
    TEST_CASE("on wide models") {
        for (const Timers timers : {Timers::tied, Timers::nanoseconds_to_days}) {
            for (const bool dynamic : {false, true}) {
                check_against_reference(8, {2, 14, 30, timers, false, dynamic});
                check_against_reference(4, {2, 62, 140, timers, false, dynamic});
            }
        }
    }
}

}  // namespace
}  // namespace oracle
