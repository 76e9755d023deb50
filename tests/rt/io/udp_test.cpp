#include "rig.hpp"

#include <rt/io/udp.hpp>

#include <devs/error.hpp>

namespace io_test {
namespace {

using rt::Trouble;
using rt::platform::SocketAddress;
using UdpRig = Rig<rt::Udp>;

struct UdpPeer {
    explicit UdpPeer(const std::string& on = "127.0.0.1", std::uint16_t at = 0)
        : socket{SocketAddress::resolve(on, at), 65'535, 1 << 20} {}

    std::uint16_t port() const { return SocketAddress::of(socket.descriptor()).port(); }
    void send(const UdpRig& rig, std::string_view bytes) {
        REQUIRE(socket.send(bytes, SocketAddress::resolve("127.0.0.1", rig.link.local_port())) == 0);
    }
    Texts take(UdpRig& rig, std::size_t count) {
        Texts texts;
        rig.until([&] {
            const auto batch = socket.receive();
            for (const auto& datagram : batch.value()) texts.emplace_back(datagram.bytes);
            return texts.size() >= count;
        });
        return texts;
    }

    rt::platform::DatagramSocket socket;
};

TEST_CASE("UDP: each reply goes to its own sender, though both datagrams were read before the model ran") {
    UdpRig rig{rt::UdpSettings{}};
    rig.model.echoes = true;
    rig.say("to nobody");
    CHECK(rig.link.counts()[Trouble::unsent] == 1);
    UdpPeer first;
    UdpPeer second;
    first.send(rig, "a");
    second.send(rig, "b");
    first.send(rig, "");
    CHECK(first.take(rig, 2) == Texts{"a", ""});
    CHECK(second.take(rig, 1) == Texts{"b"});
}

TEST_CASE("UDP: the first answer from the peer's host becomes the peer, and others are strangers") {
    UdpPeer door;
    UdpPeer room;
    UdpPeer elsewhere{"127.0.0.2"};
    UdpRig rig{rt::UdpSettings{
        .peer = rt::Address{door.port()}, .accept = rt::Accept::first_answer, .terminator = std::string(1, '\0')}};
    rig.say("init");
    CHECK(door.take(rig, 1) == Texts{std::string{"init\0", 5}});
    elsewhere.send(rig, "me first");
    room.send(rig, {"hello\0", 6});
    door.send(rig, "too late");
    rig.until_counted(Trouble::stranger, 2);
    rig.say("dash");
    CHECK(room.take(rig, 1) == Texts{std::string{"dash\0", 5}});
    CHECK(rig.model.heard == Texts{"hello"});

    rig.link.forget_answer();
    rig.say("again");
    CHECK(door.take(rig, 1).size() == 1);
}

TEST_CASE("UDP: an absent peer and its return reach the model, and no later datagram is lost to a refusal") {
    const std::uint16_t port = UdpPeer{}.port();
    UdpRig rig{rt::UdpSettings{.peer = rt::Address{port}}};
    rig.executor.poll();
    for (int count = 0; count < 3; ++count) rig.link.write("anyone?");
    rig.until_status({false});
    rig.until_counted(Trouble::unreachable, 3);
    CHECK(rig.link.counts().sent == 3);
    UdpPeer peer{"127.0.0.1", port};
    peer.send(rig, "here");
    rig.until_status({false, true});
}

TEST_CASE("UDP: input keeps the time of its arrival when it is read late") {
    UdpRig rig{rt::UdpSettings{}};
    UdpPeer peer;
    rig.executor.poll();
    // The kernel turns stamping on a moment after the first socket asks for it.
    rig.until([&] {
        peer.send(rig, "early");
        const rt::Instant sent = std::chrono::steady_clock::now();
        std::this_thread::sleep_for(20ms);
        rig.until_heard(rig.model.heard.size() + 1);
        return rig.executor.deadline_of(rig.model.times.back()) < sent + 10ms;
    });
    CHECK(rig.troubles.empty());
}

TEST_CASE("UDP: with no room it stops reading, and each datagram is either heard in order or counted as dropped") {
    constexpr std::size_t total = 500;
    UdpRig rig{rt::UdpSettings{.receive_buffer = 32'768}, {.input_capacity = 8}};
    UdpPeer peer;
    rig.executor.poll();
    for (std::size_t number = 0; number < total; ++number) peer.send(rig, std::to_string(number));
    rig.until([&] { return rig.model.heard.size() + rig.link.counts()[Trouble::overrun] == total; });
    CHECK(rig.link.counts()[Trouble::overrun] > 0);
    CHECK(rig.model.heard.size() > 32);
    CHECK(rig.executor.statistics().input_high_water <= 17);
    for (std::size_t number = 0; number < rig.model.heard.size(); ++number) {
        REQUIRE(rig.model.heard[number] == std::to_string(number));
    }
}

TEST_CASE("UDP: datagrams that are too long to read or to send are reported, and the run goes on") {
    UdpRig rig{rt::UdpSettings{.link = {.max_length = 4}}};
    UdpPeer peer;
    peer.send(rig, "12345");
    peer.send(rig, "1234");
    rig.until_heard(1);
    CHECK(rig.model.heard == Texts{"1234"});
    CHECK(rig.link.counts()[Trouble::too_long] == 1);
    rig.say(std::string(70'000, 'x'));
    rig.say("short");
    CHECK(rig.link.counts()[Trouble::unsent] == 1);
    CHECK(peer.take(rig, 1) == Texts{"short"});
    rig.finish();
}

TEST_CASE("UDP: a port that is taken is named") {
    const UdpPeer taken;
    const std::string text = "cannot listen on UDP 127.0.0.1:" + std::to_string(taken.port());
    CHECK_THROWS_WITH_AS(rt::Udp{{.listen = rt::Address{taken.port()}}}, doctest::Contains{text.c_str()},
                         devs::RunError);
}

}  // namespace
}  // namespace io_test
