#include "models.hpp"

#include <rt/activity_model.hpp>

#include <numeric>

namespace executor_tests {

/// Sums the queued values times the latest gain, and the running total is its workspace.
class Summer final : public rt::ActivityModel<int, int> {
public:
    rt::Queued<int> values{*this, "values", 3};
    rt::Latest<int> gain{*this, "gain"};
    devs::Out<int> out{*this, "out"};
    int misses = 0;

    explicit Summer(const rt::ActivitySettings& settings, std::size_t wanted = 1)
        : ActivityModel{[total = 0](int sum) mutable { return total += sum; }, settings}, wanted_{wanted} {}

private:
    std::optional<int> activate() override {
        if (!gain || !values.fresh()) return {};
        if (values.values().size() < wanted_ && !timed_out()) {
            if (!std::exchange(timing_, true)) activate_at(now() + 50ms);
            return {};
        }
        timing_ = false;
        return *gain * std::accumulate(values.values().begin(), values.values().end(), 0);
    }
    void missed() override { ++misses; }

    std::size_t wanted_;
    bool timing_ = false;
};

struct SummerRun {
    explicit SummerRun(const rt::ActivitySettings& settings, std::size_t wanted = 1) : summer{settings, wanted} {
        root.on_output(summer.out, [this](int value) { sent.emplace_back(root.now().time_since_epoch(), value); });
    }
    void give(Duration time, devs::In<int>& port, int value) {
        root.run_before(time);
        root.inject(port, value);
    }

    Summer summer;
    devs::RootCoordinator root{summer};
    std::vector<std::pair<Duration, int>> sent;
};
using Sent = decltype(SummerRun::sent);

TEST_CASE("input that comes while Working starts the next run on the return to Waiting") {
    SummerRun run{{.duration = 10ms}};
    run.give(0ms, run.summer.values, 1);
    run.give(2ms, run.summer.gain, 100);
    run.give(5ms, run.summer.values, 2);
    run.give(6ms, run.summer.values, 3);
    run.root.run_until(7ms);
    CHECK(run.summer.state() == "Working");
    CHECK(run.summer.simulator().next_time() == devs::never);
    run.root.run();
    CHECK(run.sent == Sent{{12ms, 100}, {22ms, 600}});
    CHECK(run.summer.state() == "Waiting");
    CHECK_FALSE(run.summer.gain.fresh());
}

TEST_CASE("the activation rule can fire on a timeout") {
    SummerRun run{{}, 2};
    run.give(0ms, run.summer.gain, 1);
    run.give(10ms, run.summer.values, 1);
    run.give(20ms, run.summer.values, 2);
    run.give(30ms, run.summer.values, 4);
    run.root.run();
    CHECK(run.sent == Sent{{20ms, 3}, {80ms, 7}});
}

TEST_CASE("a miss sends nothing, and returns to Waiting") {
    SummerRun run{{.max = 5ms, .duration = 10ms}};
    run.give(0ms, run.summer.gain, 1);
    run.give(0ms, run.summer.values, 1);
    run.give(1ms, run.summer.values, 1);
    run.root.run();
    CHECK(run.sent.empty());
    CHECK(run.summer.misses == 2);
}

TEST_CASE("a queued input that overflows fails the run") {
    SummerRun run{{}};
    for (int count = 0; count < 4; ++count) run.give(1ms, run.summer.values, count);
    CHECK(error_of([&] { run.root.run(); }) ==
          "the top model at 0.001 s: more than 3 messages are queued on port \"values\"");
}

}  // namespace executor_tests
