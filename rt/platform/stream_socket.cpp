#include <rt/platform/stream_socket.hpp>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <limits>

namespace rt::platform {
namespace {

// A listener's connections inherit these options.
Descriptor open_tcp_socket(const SocketAddress& family, Duration timeout) {
    Descriptor socket = open_socket(family, SOCK_STREAM);
    const std::int64_t milliseconds = std::chrono::duration_cast<std::chrono::milliseconds>(timeout).count();
    set_socket_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
    set_socket_option(socket, IPPROTO_TCP, TCP_USER_TIMEOUT,
                      static_cast<int>(std::clamp<std::int64_t>(milliseconds, 1, std::numeric_limits<int>::max())));
    // A probe each second, so that the timeout also finds the dead peer of an idle connection.
    set_socket_option(socket, SOL_SOCKET, SO_KEEPALIVE, 1);
    set_socket_option(socket, IPPROTO_TCP, TCP_KEEPIDLE, 1);
    set_socket_option(socket, IPPROTO_TCP, TCP_KEEPINTVL, 1);
    set_socket_option(socket, SOL_SOCKET, SO_REUSEADDR, 1);
    return socket;
}

}  // namespace

Dialling::Dialling(const SocketAddress& peer, Duration timeout) : peer_{peer}, socket_{open_tcp_socket(peer, timeout)} {
    if (connect(socket_.number(), peer.data(), SocketAddress::size) != 0 && errno != EINPROGRESS) error_ = errno;
}

int Dialling::outcome() {
    socklen_t length = sizeof(error_);
    if (error_ == 0) getsockopt(socket_.number(), SOL_SOCKET, SO_ERROR, &error_, &length);
    // Given an absent local peer's port as its own, a socket connects to itself.
    return error_ == 0 && SocketAddress::of(socket_) == peer_ ? ECONNREFUSED : error_;
}

Listener::Listener(const SocketAddress& local, Duration timeout) : socket_{open_tcp_socket(local, timeout)} {
    const std::string action = "listen on TCP " + local.text();
    if (bind(socket_.number(), local.data(), SocketAddress::size) != 0 || listen(socket_.number(), SOMAXCONN) != 0)
        fail_to(action);
}

Listener::Caller Listener::accept() {
    Caller caller;
    socklen_t length = SocketAddress::size;
    if (Descriptor accepted{accept4(socket_.number(), caller.address.data(), &length, SOCK_NONBLOCK | SOCK_CLOEXEC)}) {
        caller.stream.emplace(std::move(accepted), ByteStream::Kind::socket);
    } else if (errno != EAGAIN) {
        caller.error = errno;
    }
    return caller;
}

}  // namespace rt::platform
