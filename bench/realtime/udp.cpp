// From a datagram's sending to its answer's arrival in the kernel, over loopback.

#include <bench/realtime/course.hpp>
#include <bench/realtime/trial.hpp>
#include <rt/io/udp.hpp>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>

#include <future>
#include <thread>

namespace bench {
namespace {

using rt::platform::SocketAddress;

constexpr std::string_view probe_datagram = "12345678";

/// Sends to a port on loopback on schedule, and then has `stop` end the echo, also if it fails.
Latencies probe_echo(std::uint16_t port, Pace pace, const std::function<void()>& stop) try {
    const SocketAddress echo = SocketAddress::resolve(rt::Address{}.host, port);
    rt::platform::DatagramSocket socket{echo.local_side(), probe_datagram.size(), rt::UdpSettings{}.receive_buffer};
    std::vector<Instant> answered;
    answered.reserve(static_cast<std::size_t>(pace.count));
    // The kernel stamps each answer, so it makes no difference when they are collected.
    const auto collect = [&] {
        for (auto batch = socket.receive(); batch && !batch->empty(); batch = socket.receive()) {
            for (const auto& datagram : *batch) answered.push_back(datagram.arrival);
        }
    };
    const std::vector<Instant> sent = send_on_schedule(pace, [&](int index) {
        socket.send(probe_datagram, echo);
        if (index % 16 == 0) collect();
    });
    for (const Instant lost = wall_time() + std::chrono::seconds{10};
         answered.size() < sent.size() && wall_time() < lost;) {
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
        collect();
    }
    Latencies latencies = latencies_between(sent, answered);
    stop();
    return latencies;
} catch (...) {
    stop();
    throw;
}

Latencies executor_echo(Pace pace, const Settings& settings) {
    devs::Coupled top;
    auto& in = top.add_input<std::string>("in");
    auto& out = top.add_output<std::string>("out");
    const Ends<std::string> line = add_hops<std::string>(top, usual_hops);
    top.couple(in, *line.in);
    top.couple(*line.out, out);
    rt::RealTimeExecutor executor{top, {.run = settings.run_options()}};
    auto& udp = executor.attach<rt::Udp>(rt::UdpSettings{});
    udp.receive(in).send(out);
    auto latencies = std::async(std::launch::async, probe_echo, udp.local_port(), pace, [&] { executor.stop(); });
    executor.run();
    return latencies.get();
}

Latencies bare_echo(Pace pace) {
    using asio::ip::udp;
    asio::io_context context{1};
    udp::socket socket{context, {asio::ip::address_v4::loopback(), 0}};
    const udp::endpoint address = socket.local_endpoint();
    auto latencies = std::async(std::launch::async, probe_echo, address.port(), pace, [&] {
        udp::socket{context, {address.address(), 0}}.send_to(asio::const_buffer{}, address);
    });
    std::array<char, probe_datagram.size()> bytes{};
    for (udp::endpoint sender; socket.receive_from(asio::buffer(bytes), sender) != 0;)
        socket.send_to(asio::buffer(bytes), sender);
    return latencies.get();
}

}  // namespace

std::vector<Workload> udp_workloads() {
    return {{"udp",
             {sample_count, sample_rate},
             "a datagram in, 8 hops and a datagram out, beside a bare blocking echo",
             [](Sizes sizes, const Settings& settings) {
                 return measure_trials(
                     pace_of(sizes), settings, [&](Pace pace) { return executor_echo(pace, settings); }, bare_echo);
             }}};
}

}  // namespace bench
