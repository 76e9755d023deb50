#include <rt/platform/datagram_socket.hpp>

#include <netinet/in.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstring>
#include <ctime>

// These need <ctime> first.
#include <linux/errqueue.h>
#include <linux/sock_diag.h>

namespace rt::platform {

struct DatagramSocket::Batch {
    explicit Batch(std::size_t max_length) : bytes{new char[batch_size * max_length]} {
        for (std::size_t index = 0; index < batch_size; ++index) {
            buffers[index] = {&bytes[index * max_length], max_length};
            prepare(index);
        }
    }
    void prepare(std::size_t index) {
        headers[index].msg_hdr = {.msg_name = datagrams[index].sender.data(),
                                  .msg_namelen = SocketAddress::size,
                                  .msg_iov = &buffers[index],
                                  .msg_iovlen = 1,
                                  .msg_control = &controls[index],
                                  .msg_controllen = sizeof(controls[index])};
    }

    std::unique_ptr<char[]> bytes;  // Not cleared, so that only the pages in use take memory.
    std::array<iovec, batch_size> buffers{};
    std::array<KernelStamps::Control, batch_size> controls{};
    std::array<mmsghdr, batch_size> headers{};
    std::array<Datagram, batch_size> datagrams;
};

DatagramSocket::DatagramSocket(const SocketAddress& local, std::size_t max_length, int receive_buffer)
    : socket_{open_socket(local, SOCK_DGRAM)}, batch_{std::make_unique<Batch>(max_length)} {
    set_socket_option(socket_, SOL_SOCKET, SO_RCVBUF, receive_buffer);
    // Without this, only a connected socket hears of a refusal.
    set_socket_option(socket_, IPPROTO_IP, IP_RECVERR, 1);
    if (local.is_ipv6()) set_socket_option(socket_, IPPROTO_IPV6, IPV6_RECVERR, 1);
    const std::string action = "listen on UDP " + local.text();
    if (bind(socket_.number(), local.data(), SocketAddress::size) != 0) fail_to(action);
}

DatagramSocket::~DatagramSocket() = default;

std::optional<std::span<const DatagramSocket::Datagram>> DatagramSocket::receive() {
    const int count = recvmmsg(socket_.number(), batch_->headers.data(), batch_size, 0, nullptr);
    if (count < 0) return errno == EAGAIN ? std::optional{std::span<const Datagram>{}} : std::nullopt;
    const KernelStamps stamps;
    for (int index = 0; index < count; ++index) {
        mmsghdr& header = batch_->headers[index];
        Datagram& datagram = batch_->datagrams[index];
        datagram.bytes = {static_cast<const char*>(batch_->buffers[index].iov_base), header.msg_len};
        datagram.truncated = (header.msg_hdr.msg_flags & MSG_TRUNC) != 0;
        datagram.arrival = stamps.arrival_of(header.msg_hdr);
        batch_->prepare(index);
    }
    return std::span<const Datagram>{batch_->datagrams}.first(count);
}

int DatagramSocket::send(std::string_view bytes, const SocketAddress& destination) {
    const auto sent = sendto(socket_.number(), bytes.data(), bytes.size(), 0, destination.data(), SocketAddress::size);
    return sent < 0 ? errno : 0;
}

std::optional<DatagramSocket::Refusal> DatagramSocket::take_refusal() {
    for (;;) {
        Refusal refusal;
        alignas(cmsghdr) std::array<char, 256> controls{};  // A stamp, the error and its sender.
        msghdr message{.msg_name = refusal.destination.data(),
                       .msg_namelen = SocketAddress::size,
                       .msg_control = controls.data(),
                       .msg_controllen = controls.size()};
        if (recvmsg(socket_.number(), &message, MSG_ERRQUEUE) < 0) return std::nullopt;
        for (cmsghdr* control = CMSG_FIRSTHDR(&message); control; control = CMSG_NXTHDR(&message, control)) {
            if (control->cmsg_level == SOL_SOCKET) continue;
            sock_extended_err error{};
            std::memcpy(&error, CMSG_DATA(control), sizeof(error));
            refusal.error = static_cast<int>(error.ee_errno);
            // `send` has already returned an error of local origin.
            if (error.ee_origin != SO_EE_ORIGIN_LOCAL) return refusal;
        }
    }
}

std::uint32_t DatagramSocket::take_drops() {
    std::array<std::uint32_t, SK_MEMINFO_VARS> figures{};
    socklen_t length = sizeof(figures);
    if (getsockopt(socket_.number(), SOL_SOCKET, SO_MEMINFO, figures.data(), &length) != 0) return 0;
    return figures[SK_MEMINFO_DROPS] - std::exchange(drops_, figures[SK_MEMINFO_DROPS]);
}

}  // namespace rt::platform
