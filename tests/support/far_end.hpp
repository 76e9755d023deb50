#pragma once

#include <rt/io/line_splitter.hpp>
#include <rt/platform/stream_socket.hpp>

#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/socket.h>

#include <thread>
#include <vector>

using namespace std::chrono_literals;
using Texts = std::vector<std::string>;

/// The time limit only ends a test that has failed.
template <class Condition>
void await(Condition condition) {
    const auto limit = std::chrono::steady_clock::now() + 30s;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > limit) FAIL("the awaited state never came");
        std::this_thread::sleep_for(100us);
    }
}

inline rt::platform::SocketAddress loopback(std::uint16_t port) {
    return rt::platform::SocketAddress::resolve("127.0.0.1", port);
}

/// The test's end of a connection, a pipe or a terminal.
struct FarEnd {
    explicit FarEnd(rt::platform::ByteStream given, std::string terminator = "\n")
        : stream{std::move(given)}, splitter{std::move(terminator), 1 << 24} {}

    static FarEnd calling(std::uint16_t port) {
        rt::platform::Dialling dialling{loopback(port), 1min};
        rt::platform::ByteStream connected = dialling.take_stream();
        await([&] { return connected.write({}).error == 0; });
        return FarEnd{std::move(connected)};
    }

    void write(std::string_view bytes) { REQUIRE(stream.write(bytes).size == bytes.size()); }
    void finish_sending() const { shutdown(stream.descriptor().number(), SHUT_WR); }
    /// All the lines so far.
    const Texts& read() {
        std::array<char, 1 << 16> room;
        for (;;) {
            const auto transfer = stream.read(room);
            ended = transfer.size == 0 && !transfer.would_block();
            if (transfer.size == 0) return lines;
            splitter.add({room.data(), transfer.size});
            while (const auto line = splitter.next()) lines.emplace_back(line->text);
        }
    }
    bool read_to_end() { return read(), ended; }

    rt::platform::ByteStream stream;
    rt::LineSplitter splitter;
    Texts lines;
    bool ended = false;
};

struct FarServer {
    explicit FarServer(std::uint16_t at = 0) : listener{loopback(at), 1min} {}

    std::uint16_t port() const { return rt::platform::SocketAddress::of(listener.descriptor()).port(); }
    bool accept() {
        if (auto caller = listener.accept(); caller.stream) client.emplace(std::move(*caller.stream));
        return client.has_value();
    }

    rt::platform::Listener listener;
    std::optional<FarEnd> client;
};

/// A pseudo-terminal, whose other side stands for a serial port.
struct FarDevice : FarEnd {
    explicit FarDevice(std::string terminator = "\n")
        : FarEnd{{rt::platform::Descriptor{posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)},
                  rt::platform::ByteStream::Kind::standard},
                 std::move(terminator)} {
        std::array<char, 64> name{};
        REQUIRE(unlockpt(stream.descriptor().number()) == 0);
        REQUIRE(ptsname_r(stream.descriptor().number(), name.data(), name.size()) == 0);
        path = name.data();
    }

    std::string path;
};
