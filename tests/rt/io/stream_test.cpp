#include "rig.hpp"

#include <devs/error.hpp>
#include <rt/io/serial.hpp>
#include <rt/io/tcp.hpp>
#include <tests/support/scratch.hpp>

#include <termios.h>

#include <filesystem>

namespace io_test {
namespace {

using rt::Trouble;
using ClientRig = Rig<rt::TcpClient>;
using ServerRig = Rig<rt::TcpServer>;

std::string long_line(std::size_t number) { return std::to_string(number) + std::string(50'000, '.'); }

TEST_CASE("TCP client: output waits for a server that is absent, dies and returns, and the model hears of each") {
    const std::uint16_t port = FarServer{}.port();
    ClientRig rig{rt::TcpClientSettings{.server = {port}, .retry = 1ms}};
    rig.until_status({false});
    for (const std::string life : {"first", "second"}) {
        rig.say(life);
        FarServer server{port};
        rig.until([&] { return server.accept() && server.client->read() == Texts{life}; });
        server.client->write(life + " answer\nunfinish");
        rig.until([&] { return rig.model.heard.size() == rig.link.counts().sent; });
        server.listener = FarServer{}.listener;
        server.client.reset();
        rig.until([&] { return !rig.model.statuses.back(); });
    }
    CHECK(rig.model.statuses == std::vector{false, true, false, true, false});
    CHECK(rig.model.heard == Texts{"first answer", "second answer"});
    CHECK(rig.link.counts()[Trouble::cut_short] == 2);
    CHECK(rig.link.counts()[Trouble::unreachable] == 3);
    CHECK(rig.link.counts()[Trouble::unsent] == 0);
}

TEST_CASE("TCP client: without reconnection, the run ends with the server's input, all of which it answers") {
    FarServer server;
    ClientRig rig{rt::TcpClientSettings{.server = {server.port()}, .reconnect = false}, {.input_capacity = 4}};
    rig.until([&] { return server.accept(); });
    Texts lines;
    std::string bytes;
    while (lines.size() < 1000) bytes += lines.emplace_back(std::to_string(lines.size()) + std::string(30, ' ')) + '\n';
    server.client->write(bytes);
    server.client->finish_sending();
    rig.model.echoes = true;
    rig.until([&] { return server.client->read_to_end() && rig.executor.ended(); });
    CHECK(server.client->lines == lines);
    CHECK(rig.executor.statistics().input_high_water < lines.size());
    CHECK(rig.troubles.empty());
}

TEST_CASE("TCP: a few long lines fill the room for input") {
    ServerRig rig{rt::TcpServerSettings{}, {.input_capacity = 20}};
    FarEnd client = FarEnd::calling(rig.link.local_port());
    rig.until_status({true});
    const Texts lines(12, std::string(5 << 10, '.'));
    for (const std::string& line : lines) client.write(line + '\n');
    await([&] { return client.stream.undelivered() == 0; });
    rig.link.poll();
    CHECK(rig.link.counts().received < lines.size());
    rig.until([&] { return rig.model.heard == lines; });
}

TEST_CASE("TCP: output that expires while it waits is reported and never sent") {
    rt::ManualClock clock;
    ServerRig rig{rt::TcpServerSettings{}, {.clock = &clock}};
    rig.executor.expire_after(rig.model.out, 50ms);
    rig.say("stale");
    clock.advance(30ms);
    rig.say("fresh");
    clock.advance(30ms);
    FarEnd client = FarEnd::calling(rig.link.local_port());
    rig.until([&] { return !client.read().empty(); });
    CHECK(client.lines == Texts{"fresh"});
    CHECK(rig.troubles == Texts{"tcp at 0.06 s: a message expired in the queue"});
}

TEST_CASE("TCP: a client that never reads loses only its own lines, each of which is counted") {
    ServerRig rig{rt::TcpServerSettings{.link = {.max_queued = 200'000}}};
    FarEnd deaf = FarEnd::calling(rig.link.local_port());
    FarEnd keen = FarEnd::calling(rig.link.local_port());
    keen.write("ready\n");
    rig.until_heard(1);
    std::size_t said = 0;
    while (rig.link.counts()[Trouble::unsent] < 3) {
        rig.say(long_line(said++));
        rig.until([&] { return keen.read().size() == said; });
    }
    rig.executor.drain();
    rig.until([&] { return deaf.read_to_end(); });
    REQUIRE(deaf.lines.size() + rig.link.counts()[Trouble::unsent] == said);
    CHECK(deaf.lines.back() == long_line(deaf.lines.size() - 1));
}

TEST_CASE("TCP: the end of a run gives up on a peer that never reads, and says what is left") {
    FarServer server;
    ClientRig rig{rt::TcpClientSettings{.server = {server.port()}, .link = {.max_queued = 0, .flush_time = 10ms}}};
    rig.until_status({true});
    rig.say(std::string(std::size_t{64} << 20, '.'));  // More than the kernel holds.
    rig.say("no room");
    rig.finish();
    REQUIRE(rig.troubles.size() == 3);
    CHECK(rig.troubles[1].find("bytes may not have reached 127.0.0.1") != std::string::npos);
    CHECK(rig.troubles[2].ends_with("a message could not be sent, as the run has ended"));
}

TEST_CASE("TCP: all output and the farewell arrive at the end, though the peer is still sending") {
    FarServer server;
    ClientRig rig{rt::TcpClientSettings{.server = {server.port()}, .link = {.farewell = "bye"}}};
    rig.until([&] { return server.accept() && !rig.model.statuses.empty(); });
    constexpr std::size_t count = 150;
    for (std::size_t number = 0; number < count; ++number) rig.say(long_line(number));
    rig.executor.stop();
    rig.until([&] {
        server.client->stream.write("chatter\n");
        return server.client->read_to_end();
    });
    REQUIRE(server.client->lines.size() == count + 1);
    CHECK(server.client->lines[count - 1] == long_line(count - 1));
    CHECK(server.client->lines.back() == "bye");
}

TEST_CASE("TCP server: one who has finished sending gets answers, and output for one who has left awaits the next") {
    ServerRig rig{rt::TcpServerSettings{}};
    {
        FarEnd asker = FarEnd::calling(rig.link.local_port());
        asker.write("question\n");
        asker.finish_sending();
        rig.until_status({true, false});
        rig.say("answer");
        rig.until([&] { return asker.read() == Texts{"answer"}; });
    }
    rig.say("news");
    FarEnd next = FarEnd::calling(rig.link.local_port());
    rig.until([&] { return !next.read().empty(); });
    CHECK(next.lines == Texts{"news"});
    CHECK(rig.troubles.empty());
}

TEST_CASE("TCP server: past its limit a client is turned away, unless one has left") {
    ServerRig rig{rt::TcpServerSettings{.max_clients = 1}};
    FarEnd first = FarEnd::calling(rig.link.local_port());
    FarEnd second = FarEnd::calling(rig.link.local_port());
    rig.until([&] { return second.read_to_end(); });
    CHECK(rig.link.counts()[Trouble::stranger] == 1);
    first.finish_sending();
    rig.until_status({true, false});
    FarEnd::calling(rig.link.local_port()).write("third\n");
    rig.until_heard(1);
}

TEST_CASE("TCP: a line that is too long, and a message that would be two lines, are reported") {
    ServerRig rig{rt::TcpServerSettings{.link = {.max_length = 5}}};
    rig.model.echoes = true;
    FarEnd client = FarEnd::calling(rig.link.local_port());
    rig.say("open\nclose");
    client.write(std::string(20'000, 'x') + "\nshort\n");
    rig.until([&] { return client.read() == Texts{"short"}; });
    CHECK(rig.link.counts()[Trouble::too_long] == 1);
    CHECK(rig.link.counts()[Trouble::unsent] == 1);
}

TEST_CASE("serial: bytes pass unchanged at the rate asked for, and an unplugged device is opened again") {
    const Scratch scratch;
    const std::string name = scratch.path("port");
    std::optional<FarDevice> device{"\r"};
    std::filesystem::create_symlink(device->path, name);
    Rig<rt::Serial> rig{rt::SerialSettings{name, {.baud = 115200}, "\r", 1ms}};
    rig.model.echoes = true;
    const std::string controls = "\x03\n\x13\xff";
    device->write(controls + '\r');
    rig.until([&] { return device->read() == Texts{controls}; });
    termios modes{};
    tcgetattr(device->stream.descriptor().number(), &modes);
    CHECK(cfgetospeed(&modes) == B115200);
    CHECK_THROWS_WITH_AS(rt::Serial{{name}}, doctest::Contains{"it is in use"}, devs::RunError);

    std::filesystem::remove(name);
    device.reset();
    rig.until_status({true, false});
    rig.say("waited");
    std::filesystem::create_symlink(device.emplace("\r").path, name);
    rig.until_status({true, false, true});
    rig.until([&] { return device->read() == Texts{"waited"}; });
    rig.finish();
}

TEST_CASE("serial: a device that is missing, or is none, is named at the start") {
    CHECK_THROWS_WITH(rt::Serial{{"no-such-port"}},
                      "cannot open the serial port no-such-port: No such file or directory");
    CHECK_THROWS_WITH(rt::Serial{{"/dev/null"}}, "cannot open the serial port /dev/null: it is not a terminal");
}

}  // namespace
}  // namespace io_test
