#pragma once

#include <rt/platform/byte_stream.hpp>
#include <rt/platform/socket.hpp>

namespace rt::platform {

// TCP sockets that never block. Each sends without delay, and fails once its peer has taken or answered nothing for
// `timeout`.

/// A connection on its way. Its socket becomes writable when the outcome is known.
class Dialling {
public:
    Dialling(const SocketAddress& peer, Duration timeout);

    const Descriptor& descriptor() const { return socket_; }
    /// Once writable: zero if it is connected, or else an `errno`.
    int outcome();
    ByteStream take_stream() { return {std::move(socket_), ByteStream::Kind::socket}; }

private:
    SocketAddress peer_;
    Descriptor socket_;
    int error_ = 0;
};

class Listener {
public:
    struct Caller {
        std::optional<ByteStream> stream;
        SocketAddress address;
        /// With no stream: zero if nobody is waiting, or else an `errno`.
        int error = 0;
    };

    Listener(const SocketAddress& local, Duration timeout);

    const Descriptor& descriptor() const { return socket_; }
    Caller accept();

private:
    Descriptor socket_;
};

}  // namespace rt::platform
