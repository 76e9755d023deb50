#include "scripted.hpp"

#include <cmath>

namespace scripted {

TEST_CASE("input exactly at tn a thousand times: e and ta sum to the clock") {
    for (const bool classic : {false, true}) {
        CAPTURE(classic);
        Script model;
        devs::Duration lived{};
        int inputs = 0;
        int timeouts = 0;
        model.on_start = [&] { model.hold(0.1s); };
        model.on_input = [&](devs::Duration elapsed) {
            // Parallel: δcon is δint and then δext with e = 0. Classic: the input comes first, with e = ta.
            inputs += elapsed == (classic ? 100ms : 0ms) && model.remaining() == (classic ? 0ms : 100ms);
            lived += elapsed;
        };
        model.on_timeout = [&] {
            ++timeouts;
            if (!classic) lived += 100ms;
            model.hold(0.1s);
        };
        devs::RootCoordinator root{model, {.classic = classic}};
        for (int round = 1; round <= 1000; ++round) {
            root.run_before(round * 100ms);
            root.inject(model.in, round);
        }
        root.run_until(100s);
        CHECK(inputs == 1000);
        CHECK(timeouts == 1000);
        CHECK(lived == 100s);
        CHECK(root.next_time() == devs::Time{100s + 100ms});
    }
}

TEST_CASE("three periods of 0.1 s meet one of 0.3 s") {
    devs::Coupled top;
    auto& sink = top.add<Script>("sink");
    top.couple(top.add<Ticker>("fast", devs::seconds(0.1)).out, sink.in);
    top.couple(top.add<Ticker>("slow", devs::parse_duration("0.3")).out, sink.other);
    int meetings = 0;
    sink.on_input = [&](devs::Duration) { meetings += !sink.other.empty() && sink.in.front() == 3 * sink.other[0]; };
    devs::RootCoordinator{top}.run_until(300s);
    CHECK(meetings == 1000);
}

TEST_CASE("input that ends in two equal times arrives whole, as one bag") {
    Script model;
    std::vector<std::vector<int>> bags;
    model.on_input = [&](devs::Duration) { bags.emplace_back(model.in.begin(), model.in.end()); };
    devs::RootCoordinator root{model};
    int value = 0;
    for (const devs::Duration time : {1s, 2s, 2s}) {
        root.run_before(time);
        root.inject(model.in, ++value);
    }
    root.run();
    CHECK(bags == std::vector<std::vector<int>>{{1}, {2, 3}});
}

TEST_CASE("a port is empty again in the step after its message") {
    Script model;
    std::vector<std::size_t> sizes;
    const auto look = [&] { sizes.push_back(model.in.size()); };
    model.on_output = model.on_timeout = look;
    model.on_input = [&](devs::Duration) {
        look();
        if (!model.in.empty()) model.hold(0s);
    };
    devs::RootCoordinator root{model};
    root.inject(model.in, 1);
    root.run();
    root.inject(model.other, 2);
    root.run();
    CHECK(sizes == std::vector<std::size_t>{1, 0, 0, 0});
}

TEST_CASE("λ sees no input of its own step, whoever sends first") {
    for (const bool sender_first : {false, true}) {
        devs::Coupled top;
        Ticker* sender = sender_first ? &top.add<Ticker>("sender", 1s) : nullptr;
        auto& model = top.add<Script>("model");
        if (!sender) sender = &top.add<Ticker>("sender", 1s);
        top.couple(sender->out, model.in);
        std::optional<std::size_t> seen;
        model.on_start = [&] { model.hold(1s); };
        int received = 0;
        model.on_input = [&](devs::Duration) { received = model.in.front(); };
        model.on_output = [&] { seen = model.in.size(); };
        devs::RootCoordinator{top}.run_until(1s);
        CHECK(seen == 0U);
        CHECK(received == 1);
    }
}

TEST_CASE("running until T takes in the zero-delay chains at T, and running before it none of them") {
    devs::Coupled top;
    auto& echo = top.add<Echo>("echo");
    auto& out = top.add_output<int>("out");
    top.couple(top.add<Ticker>("ticker", 1s).out, echo.in);
    top.couple(echo.out, out);
    devs::RootCoordinator root{top};
    std::vector<devs::Stamp> stamps;
    root.on_output(out, [&](int) { stamps.push_back(root.stamp()); });
    root.run_before(1s);
    CHECK(stamps.empty());
    root.run_until(1s);
    CHECK(stamps == std::vector<devs::Stamp>{{devs::Time{1s}, 1}});
    root.run_until(1500ms);
    CHECK(root.now() == devs::Time{1500ms});
    CHECK(error_of<devs::RunError>([&] { root.run_until(1s); }) ==
          "synchronisation error: cannot go back from 1.5 s to 1 s");
}

TEST_CASE("a hold in the constructor counts from the start of the run") {
    Ticker ticker{1s};
    CHECK(devs::RootCoordinator{ticker, {.start = devs::Time{5s}}}.next_time() == devs::Time{6s});
}

TEST_CASE("a negative, NaN or overflowing time advance names the model") {
    const auto error_after = [](auto lifetime) {
        devs::Coupled top;
        auto& model = top.add<devs::Coupled>("line").add<Script>("wait");
        model.on_start = [&] { model.hold(2s); };
        model.on_timeout = [&] { model.hold(lifetime); };
        return run_error_of(top);
    };
    using Seconds = std::chrono::duration<double>;
    const std::string place = "\"line.wait\" at 2 s: ";
    CHECK(error_after(-1ns) == place + "a time advance of -1ns is negative");
    CHECK(error_after(devs::Duration::min()) == place + "a time advance of -9223372036.854775808s is negative");
    CHECK(error_after(-1s) == place + "a duration cannot be negative, but this one is -1 s");
    CHECK(error_after(Seconds{NAN}) == place + "a duration is not a number (NaN)");
    CHECK(error_after(Seconds{1e10}) == place + "a duration of 10000000000 s overflows: the limit is 292 years");
    CHECK(error_after(std::chrono::hours::max()).find("overflows") != std::string::npos);
    CHECK(error_after(devs::infinity - 1s).find("overflows the clock") != std::string::npos);
    CHECK(error_after(Seconds{INFINITY}) == "nothing was thrown");
    CHECK(error_after(devs::infinity) == "nothing was thrown");
}

TEST_CASE("durations are read and written exactly") {
    for (const char* text : {"1ns", "999ns", "1.001us", "1.5ms", "0s", "0.35s", "9000000000.000000001s"}) {
        const devs::Duration duration = devs::parse_duration(text);
        CHECK(devs::parse_duration(devs::format_duration(duration)) == duration);
    }
    CHECK(devs::parse_duration(" 1.5 min ") == 90s);
    CHECK(devs::parse_duration("1e-3") == 1ms);
    CHECK(devs::parse_duration("9000000000.000000001") == 9000000000s + 1ns);
    CHECK(devs::format_seconds(350ms) == "0.35");
    for (const char* text : {"", "ms", "-1s", "nan", "inf", "1 day", "1,5s", "0.1ns", "1e30"}) {
        CHECK(error_of<devs::Error>([&] { devs::parse_duration(text); }).find('"' + std::string{text} + '"') == 0);
    }
}

}  // namespace scripted
