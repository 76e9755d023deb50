#include <tests/support/child.hpp>
#include <tests/support/scratch.hpp>

#include <rt/platform/datagram_socket.hpp>

#include <algorithm>

namespace io_test {
namespace {

using SteadyClock = std::chrono::steady_clock;

/// The values that `rtdevs run` has printed for a port.
Texts values_on(const std::string& port, const Texts& printed) {
    const std::string key = R"("port":")" + port + R"(","value":)";
    Texts values;
    for (const std::string& line : printed) {
        const std::size_t at = line.find(key);
        if (at != std::string::npos) values.push_back(line.substr(at + key.size(), line.size() - at - key.size() - 1));
    }
    return values;
}

Texts live_run(const std::string& program, const std::string& model, const Texts& overrides) {
    Texts command{program, "run", "docs/examples/models/" + model, "--realtime"};
    for (const std::string& change : overrides) command.insert(command.end(), {"--set", change});
    return command;
}

TEST_CASE("traffic_light: a press brings one red, and the run ends with its input") {
    Child light{{"../examples/traffic_light", "100"}};
    light.in->write("\n");
    await([&] { return light.out.read().size() == 4; });
    light.in->write("a last line with no end");
    light.in.reset();
    CHECK(light.exit_code() == 0);
    CHECK(light.out.lines == Texts{"green", "amber", "red", "green", "amber", "red", "green"});
}

TEST_CASE("sorter: it diverts damaged and doubtful parcels, hears of a lost reader, and replays") {
    std::optional<FarDevice> reader{"\r"};
    FarServer gate;
    const Scratch scratch;
    const std::string recording = scratch.path("shift.rec");
    Texts command = live_run("../examples/sorter", "sorter.json",
                             {"io.reader.device=" + reader->path, "io.gate.peer=" + std::to_string(gate.port()),
                              "realtime.tolerance=1min", "realtime.expiry.command=1min", "belt.time=10ms"});
    command.insert(command.end(), {"--record", recording});
    Child sorter{command};
    await([&] { return gate.accept(); });
    reader->write("5901234123457\r");
    await([&] { return gate.client->read().size() == 2; });
    reader->write("4006381333939\r");
    await([&] { return gate.client->read().size() == 4; });
    reader.reset();
    await([&] { return values_on("alarm", sorter.out.read()) == Texts{R"("link lost")"}; });
    sorter.signal(SIGTERM);
    CHECK(sorter.exit_code() == 0);
    CHECK(gate.client->read() == Texts{"OPEN", "CLOSE", "OPEN", "CLOSE", "CLOSE"});
    CHECK(values_on("rejected", sorter.out.lines) == Texts{R"("5901234123457")", R"("4006381333939")"});

    Child replay{{"../examples/sorter", "replay", "docs/examples/models/sorter.json", recording}};
    CHECK(replay.exit_code() == 0);
    CHECK(replay.out.lines == sorter.out.lines);
}

TEST_CASE("control_loop: the plant reaches the controller's target over UDP") {
    Child controller{live_run("../examples/control_loop", "controller.json", {"io.plant.listen=0"})};
    Child plant{live_run("../examples/control_loop", "plant.json",
                         {"io.controller.peer=" + std::to_string(controller.listening_port()), "realtime.speed=10"})};
    await([&] {
        controller.out.read();
        const Texts values = values_on("temperature", plant.out.read());
        const auto on_target = [](const std::string& value) { return std::abs(std::stod(value) - 60) < 0.5; };
        constexpr std::ptrdiff_t settled = 30;
        return std::ssize(values) > settled && std::all_of(values.end() - settled, values.end(), on_target);
    });
    controller.signal(SIGINT);
    CHECK(controller.exit_code() == 0);
    await([&] { return plant.says("cannot reach 127.0.0.1"); });
}

/// Three runs of heartbeat.json that get a beat every few milliseconds, and are stopped together for a while.
struct StalledRuns {
    static constexpr auto period = 20ms;
    static constexpr auto timeout = 300ms;
    static constexpr auto stall = 2 * timeout;

    static Texts command(const std::string& late, const std::string& expiry) {
        return live_run("../examples/sorter", "heartbeat.json",
                        {"io.heart.listen=0", "actuator.period=20ms", "watchdog.timeout=300ms", "realtime.late=" + late,
                         "realtime.expiry.step=" + expiry});
    }

    StalledRuns() {
        for (Child* run : all) hearts.push_back(loopback(run->listening_port()));
        last_beat = SteadyClock::now();
        const auto has_begun = [](Child* run) { return steps(*run) > 1 || run->out.ended; };
        beat_until([&] { return std::all_of(all.begin(), all.end(), has_begun); });
        for (Child* run : all) run->pause();
        const auto stopped = SteadyClock::now();
        beat_until([&] { return SteadyClock::now() > stopped + stall; });
        const std::size_t before = std::max(steps(catching_up), steps(slipping));
        for (Child* run : all) run->signal(SIGCONT);
        beat_until(
            [&] { return std::min(steps(catching_up), steps(slipping)) > before + 5 && failing.err.read_to_end(); });
        for (Child* run : {&catching_up, &slipping}) run->signal(SIGTERM);
        beat_until([&] { return catching_up.out.read_to_end() && slipping.out.read_to_end(); });
    }
    static std::size_t steps(Child& run) { return values_on("step", run.out.read()).size(); }

    template <class Condition>
    void beat_until(Condition condition) {
        await([&] {
            const auto sending = SteadyClock::now();
            for (const auto& heart : hearts) socket.send("beat", heart);
            on_time = on_time && SteadyClock::now() - std::exchange(last_beat, sending) < timeout / 2;
            std::this_thread::sleep_for(10ms);
            return condition();
        });
    }

    SteadyClock::time_point began = SteadyClock::now();
    SteadyClock::time_point last_beat;
    bool on_time = true;
    rt::platform::DatagramSocket socket{loopback(0), 1, 1};
    Child catching_up{command("catch_up", "100ms")};
    Child slipping{command("slip", "1h")};
    Child failing{command("fail", "1h")};
    std::array<Child*, 3> all{&catching_up, &slipping, &failing};
    std::vector<rt::platform::SocketAddress> hearts;
};

TEST_CASE("a stopped process does as its policy says, and heartbeats that came on time trip no watchdog") {
    std::optional<StalledRuns> runs;
    // On a loaded machine the test itself may miss a beat, and an alarm would then be right.
    await([&] { return runs.emplace().on_time; });
    const auto wall_time = SteadyClock::now() - runs->began;
    for (Child* run : {&runs->catching_up, &runs->slipping}) {
        CHECK(run->exit_code() == 0);
        // The first beat may have come late, as the runs start one after another.
        const Texts& lines = run->out.lines;
        const auto is_later_alarm = [](const std::string& line) {
            return line.find("alarm") != std::string::npos && !line.starts_with(R"({"t":0.3,)");
        };
        CHECK(std::none_of(lines.begin(), lines.end(), is_later_alarm));
    }

    const Texts caught_up = values_on("step", runs->catching_up.out.lines);
    const int expired = std::stoi(caught_up.back()) - static_cast<int>(caught_up.size());
    CHECK(expired * StalledRuns::period >= StalledRuns::stall / 2);
    CHECK(runs->catching_up.says(" expired outputs"));

    const Texts slipped = values_on("step", runs->slipping.out.lines);
    CHECK(std::stoul(slipped.back()) == slipped.size());
    CHECK((std::stoi(slipped.back()) - 2) * StalledRuns::period <= wall_time - StalledRuns::stall);
    CHECK(runs->slipping.says("and slips"));

    CHECK(runs->failing.exit_code() == 1);
    CHECK(runs->failing.says("past its tolerance of 250ms"));
}

TEST_CASE("a passive model with open links wakes for input, and not otherwise") {
    Child echo{live_run("rtdevs", "echo.json", {"io.clients.listen=0"})};
    FarEnd client = FarEnd::calling(echo.listening_port());
    client.write("[1, 2]\n");
    await([&] { return client.read() == Texts{"[1,2]"}; });
    await([&] {
        const std::string before = echo.scheduling();
        std::this_thread::sleep_for(100ms);
        return echo.scheduling() == before;
    });
}

TEST_CASE("a link on the standard streams is held back by a slow reader, and loses nothing") {
    const auto ran = Scratch{}.run(R"(
        seq -f '"%0300.0f"' 5000 >lines
        cat lines | rtdevs run "$CHECKOUT/docs/examples/models/echo.json" --realtime \
            --set 'io={"s": {"type": "stdio", "input": "in", "output": "out", "max_queued": 500000}}' \
            --set realtime.input_capacity=100 | (sleep 0.2; cmp - lines))");
    CHECK_MESSAGE(ran.code == 0, ran.err);
}

TEST_CASE("a link on the standard streams takes the place of the printed lines, and fails with its pipe") {
    Texts command = live_run("rtdevs", "echo.json", {R"(io={"s": {"type": "stdio", "input": "in", "output": "out"}})"});
    Child echo{command};
    echo.in->write("1\r\n\n{\n2\n");
    await([&] { return echo.out.read() == Texts{"1", "2"}; });
    CHECK(echo.says("cannot decode input for \"in\""));
    shutdown(echo.out.stream.descriptor().number(), SHUT_RD);
    echo.in->write("3\n");
    CHECK(echo.exit_code() == 1);
    CHECK(echo.says("cannot write to standard output"));

    command.insert(command.end(), {"--input", "-"});
    CHECK(Child{command}.exit_code() == 2);
}

}  // namespace
}  // namespace io_test
