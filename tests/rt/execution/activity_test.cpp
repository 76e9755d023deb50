#include "models.hpp"

#include <devs/dynamic.hpp>

#include <semaphore>

namespace executor_tests {

/// Lets a test decide when each run of an activity ends.
struct Gate {
    std::counting_semaphore<> open{0};
    std::atomic<int> entered = 0, left = 0, stopped = 0;
};

/// Input n > 0 starts a run that gives 10 n; 0 leaves the state.
class Looker final : public devs::Atomic {
public:
    using Log = std::vector<std::pair<Duration, int>>;
    static constexpr int miss = -1;

    devs::In<int> in{*this, "in"};
    rt::Activity<int, int> look;
    Log log;

    explicit Looker(const rt::ActivitySettings& settings, Gate* gate = nullptr)
        : look{*this, "look",
               [gate](int value, rt::Work& work) {
                   if (value == 13) throw std::out_of_range{"unlucky"};
                   if (!gate) return 10 * value;
                   ++gate->entered;
                   gate->open.acquire();
                   gate->stopped += work.stop.stop_requested();
                   ++gate->left;
                   return 10 * value;
               },
               settings} {}

    void external(Duration /*elapsed*/) override {
        if (look.done()) log.emplace_back(now().time_since_epoch(), look.result());
        if (look.missed()) log.emplace_back(now().time_since_epoch(), miss);
        for (const int value : in) {
            looking_ = value != 0;
            if (looking_) look.start(value).during(looking_);
        }
    }

private:
    bool looking_ = false;
};

Looker::Log virtual_log(const rt::ActivitySettings& settings, std::optional<Duration> leave_at = {}) {
    Looker looker{settings};
    devs::RootCoordinator root{looker};
    root.inject(looker.in, 4);
    if (leave_at) {
        root.run_before(*leave_at);
        root.inject(looker.in, 0);
    }
    root.run();
    return looker.log;
}

TEST_CASE("in virtual time an activity takes its declared duration, within its window") {
    CHECK(virtual_log({}) == Looker::Log{{0ms, 40}});
    CHECK(virtual_log({.duration = 5ms}) == Looker::Log{{5ms, 40}});
    CHECK(virtual_log({.min = 8ms, .duration = 5ms}) == Looker::Log{{8ms, 40}});
    CHECK(virtual_log({.max = 5ms, .duration = 5ms}) == Looker::Log{{5ms, 40}});
    CHECK(virtual_log({.max = 5ms, .duration = 5ms + 1ns}) == Looker::Log{{5ms, Looker::miss}});
    CHECK(virtual_log({.duration = 5ms}, 2ms).empty());
    CHECK_THROWS_AS(Looker({.min = 2ms, .max = 1ms}), devs::ModelError);
}

TEST_CASE("a state that runs out as its result comes does not get the result") {
    struct Impatient : devs::Atomic {
        rt::Activity<int, int> work{*this, "work", [](int value) { return value; }, {.duration = 5ms}};
        bool waiting = true;
        int results = 0;

        void initialize() override {
            work.start(1).during(waiting);
            hold(5ms);
        }
        void internal() override { waiting = false; }
        void external(Duration /*elapsed*/) override { results += work.done(); }
    } model;
    devs::RootCoordinator{model}.run();
    CHECK_FALSE(model.waiting);
    CHECK(model.results == 0);
}

TEST_CASE("on the pool") {
    Gate gate;
    Looker looker{{.min = 10ms, .max = 40ms}, &gate};
    Rig rig{looker};
    const rt::OpenInput open = rig.executor.open();
    rig.executor.inject(looker.in, 4);
    rig.poll_until([&] { return gate.entered == 1; });

    SUBCASE("a miss comes at max while the work still runs, and its late result is discarded") {
        rig.pass(40ms - 1ns);
        CHECK(looker.log.empty());
        rig.pass(1ns);
        CHECK(looker.log == Looker::Log{{40ms, Looker::miss}});
        gate.open.release();
        rig.executor.drain();
        rig.poll_until([&] { return rig.executor.ended(); });
        CHECK(looker.log.size() == 1);
        CHECK(gate.stopped == 1);
        CHECK(rig.executor.statistics().activity_misses == 1);
    }
    SUBCASE("leaving the state cancels") {
        rig.executor.inject(looker.in, 0);
        rig.pass(1s);
        gate.open.release();
        rig.executor.drain();
        rig.poll_until([&] { return rig.executor.ended(); });
        CHECK(looker.log.empty());
        CHECK(gate.stopped == 1);
        CHECK(rig.executor.statistics().activity_cancels == 1);
    }
    SUBCASE("a new run waits for the cancelled one to end, and gets a fresh stop token") {
        rig.executor.inject(looker.in, 5);
        rig.pass(15ms);
        CHECK(gate.entered == 1);
        gate.open.release(2);
        rig.poll_until([&] { return !looker.log.empty(); });
        CHECK(looker.log == Looker::Log{{15ms, 50}});
        CHECK(gate.stopped == 1);
        CHECK(rig.executor.statistics().workers == 1);
    }
}

TEST_CASE("an inline result is held until min, and one that ends exactly at max has one outcome") {
    for (const auto& [takes, outcome] : std::vector<std::pair<Duration, std::pair<Duration, bool>>>{
             {3ms, {10ms, true}}, {25ms, {25ms, true}}, {40ms, {40ms, true}}, {40ms + 1ns, {40ms, false}}}) {
        struct Slow : devs::Atomic {
            rt::Activity<std::function<void()>, int> work{
                *this,
                "work",
                [](const auto& pass) { return pass(), 1; },
                {.min = 10ms, .max = 40ms, .placement = rt::Placement::in_line}};
            std::function<void()> pass_time;
            std::vector<std::pair<Duration, bool>> outcomes;

            void initialize() override {
                work.start([this] { pass_time(); });
            }
            void external(Duration /*elapsed*/) override {
                outcomes.emplace_back(now().time_since_epoch(), work.done());
            }
        } slow;
        Rig<rt::ReactiveExecutor> rig{slow};
        slow.pass_time = [&rig, time = takes] { rig.clock.advance(time); };
        rig.executor.run();
        CHECK(slow.outcomes == std::vector{outcome});
    }
}

TEST_CASE("overruns do not starve other components") {
    Gate gate;
    devs::Coupled top;
    auto& in = top.add_input<int>("in");
    constexpr int stuck = 9;
    for (int index = 0; index < stuck; ++index)
        top.couple(in, top.add<Looker>(std::to_string(index), rt::ActivitySettings{}, &gate).in);
    auto& quick = top.add<Looker>("quick", rt::ActivitySettings{});
    top.couple(in, quick.in);
    Rig rig{top};
    rig.executor.inject(in, 1);
    rig.poll_until([&] { return !quick.log.empty(); });
    CHECK(gate.left == 0);
    gate.open.release(stuck);
    rig.executor.run();
    CHECK(rig.executor.statistics().activity_results == stuck + 1);
}

TEST_CASE("an activity's exception reaches the caller, with the model's name") {
    for (const auto placement : {rt::Placement::pool, rt::Placement::in_line, rt::Placement::simulated}) {
        devs::Coupled top;
        auto& in = top.add_input<int>("in");
        top.couple(in, top.add<Looker>("eye", rt::ActivitySettings{.placement = placement}).in);
        Rig rig{top};
        rig.executor.inject(in, 13);
        CHECK(error_of([&] { rig.executor.run(); }) == "\"eye\" at 0 s: unlucky");
    }
}

TEST_CASE("a component can be removed in real time while its activity runs") {
    Gate gate;
    struct Asker : devs::Atomic {
        Asker() { hold(5ms); }
        void internal() override { request_restructure(); }
    };
    struct Swapper : devs::Dynamic {
        Ticker* ticker = nullptr;
        void restructure() override {
            remove(*find("old"));
            ticker = &add<Ticker>("new", 2ms, 2);
        }
    } swapper;
    auto& feed = swapper.add_input<int>("in");
    swapper.couple(feed, swapper.add<Looker>("old", rt::ActivitySettings{.max = 1s}, &gate).in);
    swapper.add<Asker>("asker");

    Rig rig{swapper};
    rig.executor.inject(feed, 1);
    rig.poll_until([&] { return gate.entered == 1; });
    rig.pass(10ms);
    gate.open.release();
    rig.executor.run();
    CHECK(swapper.ticker->ticks == Times{7ms, 9ms});
    CHECK(gate.stopped == 1);
    CHECK(rig.executor.statistics().activity_results + rig.executor.statistics().activity_misses == 0);
}

}  // namespace executor_tests
