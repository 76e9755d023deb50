#pragma once

#include <rt/clock.hpp>
#include <rt/platform/descriptor.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace rt::platform {

/// A socket, terminal, pipe or file that is read and written without blocking.
class ByteStream {
public:
    enum class Kind : std::uint8_t { socket, serial_port, standard };

    struct Transfer {
        /// Zero with no error is the end of the input.
        std::size_t size = 0;
        /// An `errno`.
        int error = 0;
        /// When the last of the bytes that were read reached a socket. For the other kinds, now.
        Instant arrival;

        bool would_block() const;
    };

    /// The descriptor is non-blocking.
    ByteStream(Descriptor descriptor, Kind kind) : descriptor_{std::move(descriptor)}, kind_{kind} {}
    ByteStream(ByteStream&&) = default;
    ~ByteStream();

    static ByteStream standard_input();
    /// From now on the process ignores SIGPIPE, so that a closed pipe is an error that can be reported.
    static ByteStream standard_output();

    const Descriptor& descriptor() const { return descriptor_; }
    Transfer read(std::span<char> room);
    /// Writing no bytes tells whether a connection has failed.
    Transfer write(std::string_view bytes);
    /// Bytes that were written, and that a socket's peer has yet to acknowledge or a serial port to send.
    std::size_t undelivered() const;

private:
    static ByteStream standard(int number, int access, const std::string& name);

    Descriptor descriptor_;
    Kind kind_;
    bool restores_blocking_ = false;
};

}  // namespace rt::platform
