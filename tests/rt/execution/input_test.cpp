#include "models.hpp"

#include <cstdlib>

namespace executor_tests {

TEST_CASE("events due before an input's stamp run first, even when the run is behind") {
    Ticker ticker{10ms};
    Rig rig{ticker};
    rig.executor.poll();
    rig.clock.advance(25ms);
    rig.executor.inject(ticker.in, 1);
    rig.executor.inject(ticker.in, 2);
    rig.clock.advance(5ms);
    rig.executor.inject(ticker.in, 3);
    rig.pass(12ms);
    CHECK(ticker.input_times == Times{25ms, 25ms, 30ms});
    CHECK(ticker.elapsed_times == Times{5ms, 0ms});  // One bag, and then a confluent transition.
    CHECK(ticker.ticks.size() == 4);
}

TEST_CASE("a run that starts at a later time stamps its inputs from there") {
    Ticker ticker{10ms};
    Rig rig{ticker, {.run = {.start = devs::Time{1h}}}};
    rig.clock.advance(5s);
    rig.executor.inject(ticker.in, 1);
    rig.clock.advance(5s);
    rig.pass(13ms);
    rig.executor.inject(ticker.in, 2);
    rig.executor.poll();
    CHECK(ticker.input_times == Times{1h, 1h + 13ms});
    CHECK(ticker.ticks == Times{1h + 10ms});
}

TEST_CASE("a model that is always late still reads its input") {
    Ticker ticker{1ms, 100};
    Rig rig{ticker};
    ticker.on_tick = [&] {
        rig.clock.advance(3ms);
        if (ticker.ticks.size() == 10) rig.executor.inject(ticker.in, 1);
    };
    rig.executor.run();
    CHECK(ticker.input_times == Times{31ms});
    CHECK(ticker.ticks.size() == 100);
}

TEST_CASE("a passive model waits while an input is open, and ends when it closes") {
    Ticker ticker{devs::infinity};
    Rig<rt::ReactiveExecutor> rig{ticker};
    rt::Sender<int> sender = rig.executor.open(ticker.in);
    rig.pass(1h);
    CHECK_FALSE(rig.executor.ended());
    CHECK(sender.send(5));
    sender.close();
    rig.executor.poll();
    CHECK(ticker.input_times == Times{1h});
    CHECK(rig.executor.ended());
    CHECK_FALSE(rig.executor.inject(ticker.in, 6));
}

TEST_CASE("a sender may outlive its executor") {
    Ticker ticker{devs::infinity};
    auto executor = std::make_unique<rt::RealTimeExecutor>(ticker);
    const rt::Sender<int> sender = executor->open(ticker.in);
    executor->poll();
    executor.reset();
    CHECK_FALSE(sender.send(1));
}

TEST_CASE("the executor's own thread is told that the queue is full") {
    Ticker ticker{devs::infinity};
    Rig rig{ticker, {.input_capacity = 2}};
    rig.executor.inject(ticker.in, 1);
    rig.executor.inject(ticker.in, 2);
    CHECK(mentions(error_of([&] { rig.executor.inject(ticker.in, 3); }), "input \"in\": the queue is full"));
    rig.executor.run();
    CHECK(ticker.values == std::vector{1, 2});
}

/// Holds input as a socket would, until it is polled.
class Backlog final : public rt::Adapter {
public:
    explicit Backlog(devs::Port& port) : port_{port} {}

    void start(rt::Executor& executor) override { executor_ = &executor; }
    void poll() override {
        for (; next_ < arrivals.size() && executor_->has_room(port_); ++next_) {
            executor_->deliver(port_, devs::Value::of(0), rt::Instant{arrivals[next_]});
        }
    }
    void resume() override { poll(); }
    void close(std::function<void()> done) override { done(); }

    Times arrivals;

private:
    devs::Port& port_;
    rt::Executor* executor_ = nullptr;
    std::size_t next_ = 0;
};

TEST_CASE("input that arrived during a stall keeps its time, from several adapters and through a small queue") {
    for (const std::size_t capacity : {1, 2, 100}) {
        devs::Coupled top;
        auto& ticker = top.add<Ticker>("ticker", 10ms);
        auto& a = top.add_input<int>("a");
        auto& b = top.add_input<int>("b");
        top.couple(a, ticker.in);
        top.couple(b, ticker.in);
        Rig rig{top, {.input_capacity = capacity}};
        Backlog& first = rig.executor.attach<Backlog>(a);
        Backlog& second = rig.executor.attach<Backlog>(b);
        rig.executor.poll();
        first.arrivals = {3ms, 13ms, 23ms, 33ms};
        second.arrivals = {5ms, 15ms, 25ms};
        rig.pass(40ms);
        CHECK(ticker.input_times == Times{3ms, 5ms, 13ms, 15ms, 23ms, 25ms, 33ms});
    }
}

TEST_CASE("input for a simulated time joins the first step at that time") {
    Ticker ticker{10ms, 2};
    Rig rig{ticker};
    rig.executor.deliver_at(ticker.in, devs::Value::of(1), devs::Time{10ms});
    rig.executor.deliver_at(ticker.in, devs::Value::of(2), devs::Time{10ms});
    rig.executor.deliver_at(ticker.in, devs::Value::of(3), devs::Time{45ms});
    rig.executor.run();
    CHECK(ticker.input_times == Times{10ms, 10ms, 45ms});
    CHECK(ticker.elapsed_times == Times{0ms, 25ms});
}

TEST_CASE("four threads flood a 100 us timer: nothing is lost, repeated or reordered") {
    constexpr int threads = 4;
    const char* total = std::getenv("RTDEVS_FLOOD_MESSAGES");
    const int each = (total ? std::stoi(total) : 200'000) / threads;

    struct Checker : devs::Atomic {
        devs::In<std::pair<int, int>> in{*this, "in"};
        std::array<int, threads> next{};
        int faults = 0;
        devs::Time last;

        Checker() { hold(100us); }
        void internal() override {
            last = now();
            hold(100us);
        }
        void external(Duration elapsed) override {
            faults += elapsed < 0ns || elapsed > 100us || last + elapsed != now();
            last = now();
            for (const auto& [thread, number] : in) faults += next.at(thread)++ != number;
        }
    } checker;

    rt::RealTimeExecutor executor{checker, {.input_capacity = 4096}};
    std::atomic<int> running = threads;
    std::vector<std::jthread> senders;
    senders.reserve(threads);
    for (int thread = 0; thread < threads; ++thread) {
        senders.emplace_back([&, thread] {
            for (int number = 0; number < each; ++number) executor.inject(checker.in, {thread, number});
            if (--running == 0) executor.drain();
        });
    }
    executor.run();
    CHECK(checker.faults == 0);
    CHECK(checker.next == std::array{each, each, each, each});
    CHECK(executor.statistics().input_high_water <= 4096);
}

}  // namespace executor_tests
