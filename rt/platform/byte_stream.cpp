#include <devs/error.hpp>
#include <rt/platform/byte_stream.hpp>
#include <rt/platform/socket.hpp>

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

namespace rt::platform {
namespace {

ByteStream::Transfer transfer_of(ssize_t result) {
    return result < 0 ? ByteStream::Transfer{.error = errno} : ByteStream::Transfer{static_cast<std::size_t>(result)};
}

}  // namespace

bool ByteStream::Transfer::would_block() const { return error == EAGAIN || error == EINTR; }

ByteStream::~ByteStream() {
    if (!descriptor_) return;
    const int number = descriptor_.number();
    if (restores_blocking_) fcntl(number, F_SETFL, fcntl(number, F_GETFL) & ~O_NONBLOCK);
    // Closing a serial port would block until it has sent everything.
    if (kind_ == Kind::serial_port && undelivered() != 0) tcflush(number, TCOFLUSH);
}

ByteStream ByteStream::standard_input() { return standard(STDIN_FILENO, O_RDONLY, "standard input"); }

ByteStream ByteStream::standard_output() {
    std::signal(SIGPIPE, SIG_IGN);
    return standard(STDOUT_FILENO, O_WRONLY, "standard output");
}

// O_NONBLOCK would reach all who share the stream, such as the shell and standard error, so a pipe or a terminal is
// opened anew. A file, a socket or another user's pipe cannot be, and gets its flags back at the end.
ByteStream ByteStream::standard(int number, int access, const std::string& name) {
    // If it was closed, its number may have gone to a descriptor of ours, all of which have FD_CLOEXEC.
    if (fcntl(number, F_GETFD) != 0) throw devs::RunError{"cannot use " + name + ": it is closed"};
    struct stat status {};
    if (fstat(number, &status) != 0) fail_to("use " + name);
    if (S_ISFIFO(status.st_mode) || isatty(number) != 0) {
        const std::string path = "/proc/self/fd/" + std::to_string(number);
        Descriptor own{open(path.c_str(), access | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)};
        if (own) return {std::move(own), Kind::standard};
    }
    ByteStream shared{Descriptor{fcntl(number, F_DUPFD_CLOEXEC, 0)}, Kind::standard};
    const int flags = fcntl(number, F_GETFL);
    if (!shared.descriptor_ || fcntl(number, F_SETFL, flags | O_NONBLOCK) != 0) fail_to("use " + name);
    shared.restores_blocking_ = (flags & O_NONBLOCK) == 0;
    return shared;
}

ByteStream::Transfer ByteStream::read(std::span<char> room) {
    if (kind_ != Kind::socket) {
        Transfer transfer = transfer_of(::read(descriptor_.number(), room.data(), room.size()));
        transfer.arrival = std::chrono::steady_clock::now();
        return transfer;
    }
    iovec buffer{room.data(), room.size()};
    KernelStamps::Control control{};
    msghdr message{.msg_iov = &buffer, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof(control)};
    Transfer transfer = transfer_of(recvmsg(descriptor_.number(), &message, 0));
    if (!transfer.would_block()) transfer.arrival = KernelStamps{}.arrival_of(message);
    return transfer;
}

ByteStream::Transfer ByteStream::write(std::string_view bytes) {
    return transfer_of(kind_ == Kind::socket ? send(descriptor_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL)
                                             : ::write(descriptor_.number(), bytes.data(), bytes.size()));
}

std::size_t ByteStream::undelivered() const {
    int count = 0;
    if (kind_ != Kind::standard) ioctl(descriptor_.number(), TIOCOUTQ, &count);
    return static_cast<std::size_t>(count);
}

}  // namespace rt::platform
