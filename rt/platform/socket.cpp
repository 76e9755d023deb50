#include <devs/error.hpp>
#include <rt/platform/socket.hpp>

#include <arpa/inet.h>
#include <fmt/format.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <cstring>
#include <memory>

namespace rt::platform {
namespace {

static_assert(SocketAddress::size == sizeof(sockaddr_in6));
static_assert(sizeof(KernelStamps::Control) >= CMSG_SPACE(sizeof(timespec)));

template <class Native>
Native native_address(const SocketAddress& address) {
    Native native{};
    std::memcpy(&native, address.data(), sizeof(native));
    return native;
}

in_addr ipv4_host(const SocketAddress& address) { return native_address<sockaddr_in>(address).sin_addr; }
in6_addr ipv6_host(const SocketAddress& address) { return native_address<sockaddr_in6>(address).sin6_addr; }

}  // namespace

SocketAddress SocketAddress::resolve(const std::string& host, std::uint16_t port) {
    const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_DGRAM};
    addrinfo* found = nullptr;
    if (const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found); error != 0) {
        throw devs::RunError{fmt::format("cannot find the host \"{}\": {}", host, gai_strerror(error))};
    }
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner{found, freeaddrinfo};
    const addrinfo* chosen = found;
    while (chosen && chosen->ai_family != AF_INET) chosen = chosen->ai_next;
    if (!chosen) chosen = found;
    SocketAddress address;
    std::memcpy(address.data(), chosen->ai_addr, chosen->ai_addrlen);
    return address;
}

SocketAddress SocketAddress::of(const Descriptor& socket) {
    SocketAddress address;
    socklen_t length = size;
    if (getsockname(socket.number(), address.data(), &length) != 0) fail_to("read a socket's address");
    return address;
}

SocketAddress SocketAddress::local_side() const {
    if (is_ipv6()) return resolve(same_host(resolve("::1", 0)) ? "::1" : "::", 0);
    const bool loopback = ntohl(ipv4_host(*this).s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    return resolve(loopback ? "127.0.0.1" : "0.0.0.0", 0);
}

// Both families keep the family and the port in the same place.
std::uint16_t SocketAddress::port() const { return ntohs(native_address<sockaddr_in>(*this).sin_port); }
bool SocketAddress::is_ipv6() const { return native_address<sockaddr_in>(*this).sin_family == AF_INET6; }

bool SocketAddress::same_host(const SocketAddress& other) const {
    if (is_ipv6() != other.is_ipv6()) return false;
    if (!is_ipv6()) return ipv4_host(*this).s_addr == ipv4_host(other).s_addr;
    const std::array hosts{ipv6_host(*this), ipv6_host(other)};
    return IN6_ARE_ADDR_EQUAL(&hosts[0], &hosts[1]);
}

std::string SocketAddress::text() const {
    std::array<char, NI_MAXHOST> host{};
    getnameinfo(data(), size, host.data(), host.size(), nullptr, 0, NI_NUMERICHOST);
    return is_ipv6() ? fmt::format("[{}]:{}", host.data(), port()) : fmt::format("{}:{}", host.data(), port());
}

Descriptor open_socket(const SocketAddress& family, int type) {
    Descriptor opened{socket(family.is_ipv6() ? AF_INET6 : AF_INET, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
    if (!opened) fail_to("open a socket");
    set_socket_option(opened, SOL_SOCKET, SO_TIMESTAMPNS, 1);
    return opened;
}

void set_socket_option(const Descriptor& socket, int level, int name, int value) {
    if (setsockopt(socket.number(), level, name, &value, sizeof(value)) != 0) fail_to("set a socket's option");
}

void acknowledge_now(int socket) {
    const int on = 1;
    setsockopt(socket, IPPROTO_TCP, TCP_QUICKACK, &on, sizeof(on));
}

KernelStamps::KernelStamps() {
    // If the thread loses the processor between the two clocks, every stamp would be off by that long.
    constexpr Duration longest_gap = std::chrono::microseconds{20};
    constexpr int attempts = 3;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        now_ = std::chrono::steady_clock::now();
        calendar_now_ = std::chrono::system_clock::now().time_since_epoch();
        if (std::chrono::steady_clock::now() - now_ <= longest_gap) break;
    }
}

Instant KernelStamps::arrival_of(msghdr& message) const {
    const cmsghdr* control = CMSG_FIRSTHDR(&message);
    if (!control || control->cmsg_level != SOL_SOCKET || control->cmsg_type != SCM_TIMESTAMPNS) return now_;
    timespec stamp{};
    std::memcpy(&stamp, CMSG_DATA(control), sizeof(stamp));
    const Duration age = calendar_now_ - std::chrono::seconds{stamp.tv_sec} - Duration{stamp.tv_nsec};
    return now_ - std::max(age, Duration::zero());
}

}  // namespace rt::platform
