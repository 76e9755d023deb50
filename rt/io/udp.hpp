#pragma once

#include <rt/io/address.hpp>
#include <rt/io/link.hpp>
#include <rt/platform/datagram_socket.hpp>

#include <deque>

namespace rt {

/// Whose datagrams a link with a peer takes.
enum class Accept : std::uint8_t {
    peer,
    anyone,
    /// The first to write from the peer's host, on any port, becomes the peer, as with TFTP and rcssserver.
    first_answer,
};

struct UdpSettings {
    /// With none, the system chooses a port.
    std::optional<Address> listen;
    /// With none, anyone may write, and output goes to the sender of the model's latest input.
    std::optional<Address> peer;
    Accept accept = Accept::peer;
    /// Picks the first answer. What the peer's host sends before it is taken too, and changes nothing.
    std::function<bool(std::string_view datagram)> is_answer;
    /// Is added to each datagram that is sent, and taken off each that ends with it.
    std::string terminator;
    /// Bytes that the kernel is asked to hold while the run is busy. It grants up to net.core.rmem_max.
    int receive_buffer = 4 << 20;
    LinkSettings link{.name = "udp"};
};

/// A UDP socket: one datagram is one message, stamped at its arrival in the kernel.
class Udp final : public Link {
public:
    /// Opens the socket, or throws `devs::RunError`.
    explicit Udp(UdpSettings settings);

    std::uint16_t local_port() const { return local_port_; }
    /// Turns to the peer of the settings again, to wait for another first answer.
    void forget_answer();

    void poll() override;
    void resume() override { read(); }

private:
    using SocketAddress = platform::SocketAddress;

    struct Waiting {
        std::string bytes;
        SocketAddress destination;
        Instant expiry;
    };

    void begin() override;
    void transmit(std::string& frame, Instant expiry) override;
    bool has_queued() const override { return !queue_.empty(); }
    void end() override;

    void read();
    bool drain();
    void take(const platform::DatagramSocket::Datagram& datagram);
    bool admit(const platform::DatagramSocket::Datagram& datagram);
    void follow_senders();
    bool try_to_send(std::string_view bytes, const SocketAddress& destination);
    void flush();
    bool take_refusals();
    void take_drops();

    UdpSettings settings_;
    std::optional<SocketAddress> first_peer_;
    std::optional<SocketAddress> peer_;
    bool answered_ = false;
    std::deque<std::pair<Instant, SocketAddress>> senders_;  // Of input that the model has yet to see.
    std::optional<platform::DatagramSocket> socket_;
    std::uint16_t local_port_ = 0;
    std::optional<Watch> watch_;
    std::deque<Waiting> queue_;
    std::size_t queued_bytes_ = 0;
};

}  // namespace rt
