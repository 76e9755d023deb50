#include "models.hpp"

#include <asio/io_context.hpp>
#include <asio/post.hpp>

#include <csignal>
#include <future>

namespace executor_tests {

/// Closes one handler later, as an adapter that flushes does.
class Flusher final : public rt::Adapter {
public:
    void start(rt::Executor& executor) override { executor_ = &executor; }
    void close(std::function<void()> done) override {
        asio::post(executor_->context(), executor_->guard([this, done] {
            closed = true;
            done();
        }));
    }

    bool closed = false;

private:
    rt::Executor* executor_ = nullptr;
};

TEST_CASE("stop from another thread ends a waiting run, however it waits") {
    for (const rt::Wait wait : {rt::Wait::precise, rt::Wait::sleep, rt::Wait::spin}) {
        Ticker ticker{1h};
        rt::RealTimeExecutor executor{ticker, {.wait = wait}};
        const Flusher& flusher = executor.attach<Flusher>();
        const std::jthread stopper{[&] {
            std::this_thread::sleep_for(2ms);
            executor.stop();
        }};
        executor.run();
        CHECK(flusher.closed);
        CHECK(ticker.ticks.empty());
    }
}

TEST_CASE("stop counts the input that it leaves, and drain leaves none") {
    Ticker ticker{1h};
    Rig rig{ticker};
    rig.pass(1ms);
    rig.executor.inject(ticker.in, 1);
    SUBCASE("stop") { rig.executor.stop(); }
    SUBCASE("drain") {
        rig.executor.drain();
        rig.executor.poll();
        CHECK(ticker.values.size() == 1);
    }
    rig.executor.run();
    CHECK(rig.executor.statistics().inputs_left + ticker.values.size() == 1);
}

TEST_CASE("SIGINT and SIGTERM stop a run that is behind") {
    for (const int signal : {SIGINT, SIGTERM}) {
        Ticker ticker{1ns};
        rt::RealTimeExecutor executor{ticker, {.stop_on_signals = true}};
        ticker.on_tick = [&] {
            if (ticker.ticks.size() == 100) std::raise(signal);
        };
        executor.run();
        CHECK(executor.stop_signal() == signal);
    }
}

TEST_CASE("an exception from anywhere reaches the caller after the adapters are closed") {
    Ticker ticker{1ms};
    Rig rig{ticker};
    const Flusher& flusher = rig.executor.attach<Flusher>();
    const auto raise = [](auto...) { throw std::runtime_error{"broken"}; };
    rig.executor.poll();
    SUBCASE("a model") { ticker.on_tick = raise; }
    SUBCASE("a listener") { rig.executor.on_output(ticker.out, raise); }
    SUBCASE("a guarded handler") { asio::post(rig.executor.context(), rig.executor.guard(raise)); }
    SUBCASE("any other handler") { asio::post(rig.executor.context(), raise); }
    CHECK(mentions(error_of([&] { rig.executor.run(); }), "broken"));
    CHECK(flusher.closed);
}

TEST_CASE("ending stops the activities and waits for them") {
    struct Endless : devs::Atomic {
        std::atomic<bool> returned = false;
        rt::Activity<std::atomic<bool>*, int> work{*this, "work", [](std::atomic<bool>* flag, rt::Work& run) {
                                                       while (!run.stop.stop_requested()) std::this_thread::yield();
                                                       return static_cast<int>(*flag = true);
                                                   }};
        void initialize() override { work.start(&returned); }
    } endless;
    SUBCASE("at its end time") {
        rt::RealTimeExecutor executor{endless, {.until = devs::Time{1ms}}};
        executor.run();
        CHECK(endless.returned);
    }
    SUBCASE("when destroyed") {
        rt::RealTimeExecutor{endless}.poll();
        CHECK(endless.returned);
    }
}

TEST_CASE("many models share the user's context, and one's failure leaves the others running") {
    asio::io_context context;
    std::vector<std::unique_ptr<Ticker>> tickers;
    std::vector<std::unique_ptr<rt::RealTimeExecutor>> executors;
    int failures = 0;
    for (int index = 0; index < 20; ++index) {
        tickers.push_back(std::make_unique<Ticker>(1ms, 5));
        executors.push_back(
            std::make_unique<rt::RealTimeExecutor>(*tickers.back(), rt::ExecutorOptions{.context = &context}));
        executors.back()->start([&](const std::exception_ptr& error) { failures += error != nullptr; });
    }
    tickers[0]->on_tick = [] { throw std::runtime_error{"broken"}; };
    executors[1].reset();
    context.run();
    CHECK(failures == 1);
    CHECK(tickers[1]->ticks.empty());
    for (std::size_t index = 2; index < tickers.size(); ++index) CHECK(tickers[index]->ticks.size() == 5);
}

TEST_CASE("a refusal to pin or to raise the priority says why") {
    Ticker pinned{1ms, 1};
    CHECK(mentions(error_of([&] { rt::RealTimeExecutor{pinned, {.cpu = 1000}}.run(); }), "no such core"));
    Ticker urgent{1ms, 1};
    CHECK(mentions(error_of([&] { rt::RealTimeExecutor{urgent, {.priority = 100}}.run(); }), "from 1 to 99"));
}

TEST_CASE("a run ends when its last input closes just as the executor looks at the others") {
    for (int round = 0; round < 300; ++round) {
        devs::Coupled model;
        rt::RealTimeExecutor executor{model};
        std::vector<rt::OpenInput> inputs(2000);
        for (rt::OpenInput& input : inputs) input = executor.open();
        std::atomic<bool> running = false;
        asio::post(executor.context(), [&] { running = true; });
        std::future<void> run = std::async(std::launch::async, [&] { executor.run(); });
        while (!running) std::this_thread::yield();
        inputs.clear();
        const bool ended = run.wait_for(20s) == std::future_status::ready;
        executor.stop();
        REQUIRE(ended);
    }
}

}  // namespace executor_tests
