#include <devs/error.hpp>
#include <rt/io/udp.hpp>

#include <fmt/format.h>

#include <cerrno>

namespace rt {

Udp::Udp(UdpSettings settings) : Link{settings.link}, settings_{std::move(settings)} {
    constexpr std::size_t longest_datagram = 65'535;
    const auto resolve = [](const Address& address) { return SocketAddress::resolve(address.host, address.port); };
    if (settings_.peer) peer_ = first_peer_ = resolve(*settings_.peer);
    const SocketAddress local =
        peer_ && !settings_.listen ? peer_->local_side() : resolve(settings_.listen.value_or(Address{}));
    socket_.emplace(local, std::min(settings_.link.max_length, longest_datagram), settings_.receive_buffer);
    local_port_ = SocketAddress::of(socket_->descriptor()).port();
}

void Udp::forget_answer() {
    peer_ = first_peer_;
    answered_ = false;
}

void Udp::begin() {
    watch_.emplace(
        executor(), socket_->descriptor().number(), [this] { read(); }, [this] { flush(); });
    watch_->await_readable();
}

void Udp::poll() { drain(); }

void Udp::read() {
    if (!closing() && drain()) watch_->await_readable();
}

// False if the executor has no room.
bool Udp::drain() {
    std::optional<Instant> began;
    while (has_room()) {
        const auto batch = socket_->receive();
        if (!batch) {
            take_refusals();
            continue;
        }
        for (const auto& datagram : *batch) take(datagram);
        // The kernel drops only behind a backlog, so a lone datagram is spared the system call.
        if (batch->size() > 1) take_drops();
        if (batch->size() < platform::DatagramSocket::batch_size) return true;
        // A flood must not keep the model from running.
        if (!began) began = std::chrono::steady_clock::now();
        if (batch->back().arrival >= *began) return true;
    }
    return false;
}

void Udp::take(const platform::DatagramSocket::Datagram& datagram) {
    if (!admit(datagram)) {
        return report(Trouble::stranger, fmt::format("ignored a datagram from {}, as the peer is {}",
                                                     datagram.sender.text(), peer_->text()));
    }
    set_up(true, datagram.arrival);
    if (datagram.truncated) {
        return report(Trouble::too_long, fmt::format("ignored a datagram of over {} bytes", datagram.bytes.size()));
    }
    std::string_view frame = datagram.bytes;
    if (frame.ends_with(settings_.terminator)) frame.remove_suffix(settings_.terminator.size());
    const Instant arrival = stamp(datagram.arrival);
    if (!accept(frame, arrival) || first_peer_) return;
    follow_senders();
    if (senders_.empty() ? peer_ != datagram.sender : senders_.back().second != datagram.sender) {
        senders_.emplace_back(arrival, datagram.sender);
    }
}

bool Udp::admit(const platform::DatagramSocket::Datagram& datagram) {
    const SocketAddress& sender = datagram.sender;
    if (!first_peer_ || settings_.accept == Accept::anyone) return true;
    if (settings_.accept == Accept::first_answer && !answered_ && sender.same_host(*first_peer_)) {
        answered_ = !settings_.is_answer || settings_.is_answer(datagram.bytes);
        if (answered_) peer_ = sender;
        return true;
    }
    return sender == *peer_;
}

// Datagrams are read ahead of the model, and a reply must not go to one whose turn has yet to come.
void Udp::follow_senders() {
    if (senders_.empty()) return;
    const Instant unseen_from = executor().deadline_of(executor().now() + Duration{1});
    for (; !senders_.empty() && senders_.front().first < unseen_from; senders_.pop_front()) {
        peer_ = senders_.front().second;
    }
}

void Udp::transmit(std::string& frame, Instant expiry) {
    follow_senders();
    if (!peer_) return report_unsent(1, "nobody has written yet");
    frame += settings_.terminator;
    if (queue_.empty() && try_to_send(frame, *peer_)) return;
    if (queued_bytes_ + sizeof(Waiting) + frame.size() > settings_.link.max_queued) {
        return report_unsent(1, "the queue is full");
    }
    queued_bytes_ += sizeof(Waiting) + frame.size();
    queue_.push_back({frame, *peer_, expiry});
    watch_->await_writable();
}

// False if it has to wait for room in the kernel.
bool Udp::try_to_send(std::string_view bytes, const SocketAddress& destination) {
    int error = socket_->send(bytes, destination);
    // The refusal of an earlier datagram fails this one's call.
    while (error != 0 && error != EAGAIN && take_refusals()) error = socket_->send(bytes, destination);
    if (error == 0) {
        count_sent();
    } else if (error != EAGAIN) {
        report(Trouble::unsent, fmt::format("cannot send {} bytes to {}: {}", bytes.size(), destination.text(),
                                            platform::error_text(error)));
    }
    return error != EAGAIN;
}

void Udp::flush() {
    while (!queue_.empty()) {
        const Waiting& first = queue_.front();
        if (first.expiry < executor().clock().now()) {
            report_expired(1);
        } else if (!try_to_send(first.bytes, first.destination)) {
            return watch_->await_writable();
        }
        queued_bytes_ -= sizeof(Waiting) + first.bytes.size();
        queue_.pop_front();
    }
    notice_flushed();
}

bool Udp::take_refusals() {
    bool any = false;
    while (const auto refusal = socket_->take_refusal()) {
        any = true;
        if (refusal->destination == peer_) set_up(false);
        report(Trouble::unreachable,
               fmt::format("cannot reach {}: {}", refusal->destination.text(), platform::error_text(refusal->error)));
    }
    return any;
}

void Udp::take_drops() {
    if (const std::uint32_t drops = socket_->take_drops()) {
        report(Trouble::overrun, fmt::format("the kernel dropped {} datagrams, as its buffer was full", drops), drops);
    }
}

void Udp::end() {
    watch_.reset();
    take_refusals();
    take_drops();
    socket_.reset();
    report_unsent(queue_.size(), "the run has ended");
}

}  // namespace rt
