#pragma once

#include <rt/clock.hpp>
#include <rt/platform/descriptor.hpp>

#include <array>
#include <cstdint>
#include <optional>

struct msghdr;
struct sockaddr;

namespace rt::platform {

/// An IPv4 or IPv6 address with a port, as the system holds it.
class SocketAddress {
public:
    /// Looks the host up, which may block. IPv4 is preferred. Throws `devs::RunError`.
    static SocketAddress resolve(const std::string& host, std::uint16_t port);
    static SocketAddress of(const Descriptor& socket);

    /// Where to bind in order to reach this address: loopback if that will do, on a port of the system's choice.
    SocketAddress local_side() const;
    std::uint16_t port() const;
    std::string text() const;
    bool is_ipv6() const;
    bool same_host(const SocketAddress& other) const;
    bool operator==(const SocketAddress& other) const { return port() == other.port() && same_host(other); }

    sockaddr* data() { return reinterpret_cast<sockaddr*>(bytes_.data()); }
    const sockaddr* data() const { return reinterpret_cast<const sockaddr*>(bytes_.data()); }
    /// That of a `sockaddr_in6`. The system takes an IPv4 address in a buffer of this size too.
    static constexpr unsigned size = 28;

private:
    alignas(std::uint32_t) std::array<char, size> bytes_{};
};

/// A socket that never blocks, and whose input the kernel stamps. `type` is SOCK_DGRAM or SOCK_STREAM.
Descriptor open_socket(const SocketAddress& family, int type);
void set_socket_option(const Descriptor& socket, int level, int name, int value);
/// Has TCP send the acknowledgement that it is holding back, if any.
void acknowledge_now(int socket);

/// Turns the kernel's stamps, which are on the calendar clock, into instants. Make one after each read.
class KernelStamps {
public:
    /// Room for the control data of one read.
    struct alignas(std::size_t) Control {
        std::array<char, 32> bytes;
    };

    KernelStamps();
    /// Never later than now; now if the message has no stamp.
    Instant arrival_of(msghdr& message) const;

private:
    Instant now_;
    Duration calendar_now_{};
};

}  // namespace rt::platform
