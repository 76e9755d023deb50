// From one node to another and back, through a broker on this machine.

#include <bench/realtime/course.hpp>
#include <bench/realtime/trial.hpp>
#include <devs/error.hpp>
#include <rt/nodes/node.hpp>

#include <fmt/format.h>
#ifdef RTDEVS_MQTT
#include <mosquitto.h>
#endif

#include <future>
#include <random>
#include <thread>

namespace bench {
namespace {

constexpr std::int64_t first_ping = 10'000'000;  // So that each has eight digits.

/// Sends a number once a period, and times its return. It waits for each answer.
class Pinger final : public devs::Atomic {
public:
    devs::In<std::int64_t> in{*this, "in"};
    devs::Out<std::int64_t> out{*this, "out"};

    Pinger(Pace pace, Latencies& latencies) : pace_{pace}, latencies_{latencies} { hold(pace.period); }

    void output() const override {
        sent_ = wall_time();
        out.send(first_ping + std::ssize(latencies_));
    }
    void external(Duration elapsed) override {
        latencies_.push_back(wall_time() - sent_);
        if (std::ssize(latencies_) < pace_.count) hold(std::max(pace_.period - elapsed, Duration::zero()));
    }

private:
    Pace pace_;
    Latencies& latencies_;
    mutable Instant sent_;
};

std::string unique_run_name() { return fmt::format("bench-{:x}", std::random_device{}()); }

Latencies between_nodes(std::uint16_t port, Pace pace) {
    constexpr const char* model = R"({
        "components": {"ping": {"type": "ping"}, "echo": {"type": "echo"}},
        "Cyx": [["ping.out", "echo.in"], ["echo.out", "ping.in"]],
        "nodes": {"near": ["ping"], "far": ["echo"]}})";
    Latencies latencies;
    latencies.reserve(static_cast<std::size_t>(pace.count));
    devs::Registry registry;
    registry.add("ping", [&](devs::Params&) { return std::make_unique<Pinger>(pace, latencies); });
    rt::nodes::add_nodes_section(registry.add<Hop<std::int64_t>>("echo"));
    const rt::nodes::NodeSettings settings{
        .broker = {std::to_string(port)}, .run_name = unique_run_name(), .start_timeout = std::chrono::seconds{3}};
    const auto run = [&](const std::string& node) {
        devs::LoadedModel loaded = devs::load_model_text(model, registry);
        rt::nodes::Share share = rt::nodes::take_share(loaded, node);
        // It sleeps between pings as the baseline does.
        rt::RealTimeExecutor executor{*loaded.model, {.wait = rt::Wait::sleep}};
        executor.attach<rt::nodes::Node>(std::move(share), settings);
        executor.run();
    };
    auto far = std::async(std::launch::async, run, "far");
    run("near");
    far.get();
    return latencies;
}

#ifdef RTDEVS_MQTT

/// libmosquitto at its quickest: QoS 0, TCP_NODELAY, and no thread but the caller's.
class BareClient {
public:
    BareClient(std::uint16_t port, const std::string& topic) {
        mosquitto_int_option(handle_.get(), MOSQ_OPT_TCP_NODELAY, 1);
        mosquitto_subscribe_callback_set(handle_.get(), [](mosquitto*, void* self, int, int, const int*) {
            static_cast<BareClient*>(self)->heard_ = true;
        });
        mosquitto_message_callback_set(handle_.get(), [](mosquitto*, void* self, const mosquitto_message*) {
            static_cast<BareClient*>(self)->heard_ = true;
        });
        check(mosquitto_connect(handle_.get(), rt::Address{}.host.c_str(), port, 60));
        check(mosquitto_subscribe(handle_.get(), nullptr, topic.c_str(), 0));
        await();
    }

    void publish(const std::string& topic) {
        check(mosquitto_publish(handle_.get(), nullptr, topic.c_str(), sizeof(first_ping), &first_ping, 0, false));
    }
    void await() {
        const Instant lost = wall_time() + std::chrono::seconds{10};
        while (!std::exchange(heard_, false)) {
            check(mosquitto_loop(handle_.get(), 1000, 1));
            if (!heard_ && wall_time() > lost) throw devs::RunError{"the bare MQTT client has had no answer"};
        }
    }

private:
    static void check(int result) {
        if (result != MOSQ_ERR_SUCCESS)
            throw devs::RunError{fmt::format("the bare MQTT client: {}", mosquitto_strerror(result))};
    }

    bool heard_ = false;
    std::unique_ptr<mosquitto, void (*)(mosquitto*)> handle_{mosquitto_new(nullptr, true, this), mosquitto_destroy};
};

Latencies between_bare_clients(std::uint16_t port, Pace pace) {
    const std::string there = "rtdevs/" + unique_run_name();
    const std::string back = there + "/back";
    BareClient near{port, back};
    BareClient far{port, there};
    auto echo = std::async(std::launch::async, [&] {
        for (std::int64_t count = 0; count < pace.count; ++count) {
            far.await();
            far.publish(back);
        }
    });
    Latencies latencies;
    for (Instant sent = wall_time(); std::ssize(latencies) < pace.count;) {
        std::this_thread::sleep_until(sent + pace.period);
        sent = wall_time();
        near.publish(there);
        near.await();
        latencies.push_back(wall_time() - sent);
    }
    echo.get();
    return latencies;
}

#endif

}  // namespace

std::vector<Workload> node_workloads() {
    return {{"nodes",
             {{"PORT", 1883, 1, 65'535}, sample_count, sample_rate},
             "to another node and back, through your broker on 127.0.0.1, beside a bare MQTT round trip",
             [](Sizes sizes, const Settings& settings) {
                 const auto port = static_cast<std::uint16_t>(sizes[0]);
                 Trial baseline;  // Without MQTT, the nodes say what to install.
#ifdef RTDEVS_MQTT
                 baseline = [&](Pace pace) { return between_bare_clients(port, pace); };
#endif
                 return measure_trials(
                     pace_of(sizes.subspan(1)), settings, [&](Pace pace) { return between_nodes(port, pace); },
                     baseline);
             }}};
}

}  // namespace bench
