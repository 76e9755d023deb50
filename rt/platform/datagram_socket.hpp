#pragma once

#include <rt/platform/socket.hpp>

#include <memory>
#include <span>
#include <string_view>

namespace rt::platform {

/// A UDP socket that never blocks.
class DatagramSocket {
public:
    /// One system call reads up to this many.
    static constexpr std::size_t batch_size = 8;

    struct Datagram {
        std::string_view bytes;
        bool truncated = false;
        SocketAddress sender;
        Instant arrival;
    };
    /// The network's word (ICMP) that a datagram did not get through.
    struct Refusal {
        SocketAddress destination;
        int error = 0;
    };

    DatagramSocket(const SocketAddress& local, std::size_t max_length, int receive_buffer);
    ~DatagramSocket();

    const Descriptor& descriptor() const { return socket_; }
    /// What is waiting, valid until the next call. Nothing if the socket has a refusal to give first.
    std::optional<std::span<const Datagram>> receive();
    /// Zero, or an `errno`, which may be that of an earlier datagram's refusal.
    int send(std::string_view bytes, const SocketAddress& destination);
    std::optional<Refusal> take_refusal();
    /// Datagrams that found the receive buffer full since the last call.
    std::uint32_t take_drops();

private:
    struct Batch;

    Descriptor socket_;
    std::unique_ptr<Batch> batch_;
    std::uint32_t drops_ = 0;
};

}  // namespace rt::platform
