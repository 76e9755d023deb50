#include <rt/io/stream_link.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace rt {
namespace {

/// Decoding this much holds the model up only briefly.
constexpr std::size_t stream_read_size = std::size_t{16} << 10;

}  // namespace

StreamLink::StreamLink(LinkSettings settings, std::string terminator)
    : Link{std::move(settings)},
      no_lines_{terminator, link_settings().max_length},
      terminator_{std::move(terminator)},
      buffer_(stream_read_size, '\0') {}

void StreamLink::add_peer(platform::ByteStream stream, std::string name, Use use) {
    // One that has left unnoticed hands its output on.
    for (Peer& other : peers_) {
        if (other.in_doubt) flush(other);
    }
    Peer& peer = peers_.emplace_back(
        Peer{std::move(name), std::move(stream), no_lines_, /*reading=*/use != Use::write, use != Use::read});
    const auto on_readable = [this, &peer] {
        read(peer);
        if (may_read(peer)) peer.watch->await_readable();
        tidy();
    };
    const auto on_writable = [this, &peer] {
        peer.awaits_room = false;
        flush(peer);
        if (paces_input()) resume();
        tidy();
    };
    peer.watch = std::make_unique<Watch>(executor(), peer.stream.descriptor().number(), on_readable, on_writable);
    if (peer.writing) peer.queue = std::exchange(waiting_, {});
    if (!peer.queue.empty()) flush(peer);
    if (peer.reading) {
        peer.watch->await_readable();
        set_up(true);
    }
    tidy();
}

bool StreamLink::any_peer(bool Peer::*state) const {
    return std::any_of(peers_.begin(), peers_.end(), [state](const Peer& peer) { return peer.*state; });
}

bool StreamLink::make_room_for_peer(std::size_t limit) {
    for (Peer& peer : peers_) {
        if (peers_.size() < limit || peer.reading) continue;
        stop_writing(peer);
        break;
    }
    tidy();
    return peers_.size() < limit;
}

void StreamLink::poll() {
    // A flood must not keep the model from running.
    constexpr int most_reads = 4;
    for (Peer& peer : peers_) {
        for (int count = 0; count < most_reads && read(peer);) ++count;
    }
    tidy();
}

void StreamLink::resume() {
    for (Peer& peer : peers_) {
        if (peer.reading) peer.watch->await_readable();
    }
}

// While output is flushed at the end, a peer that answers must be read, or it could not go on reading itself.
bool StreamLink::may_read(const Peer& peer) const {
    if (!peer.reading) return false;
    if (closing()) return peer.writing;
    const auto is_behind = [this](const Peer& other) {
        return !other.queue.empty() && other.queue.size_with({}) > link_settings().max_queued / 16;
    };
    return has_room() && !(paces_input() && std::any_of(peers_.begin(), peers_.end(), is_behind));
}

// True if there may be more.
bool StreamLink::read(Peer& peer) {
    if (!may_read(peer)) return false;
    const auto transfer = peer.stream.read(buffer_);
    if (transfer.would_block()) return false;
    if (transfer.size == 0) {
        peer.reading = false;
        input_ended(peer, transfer.error);
        if (peer.lines.take_rest() && receives())
            report(Trouble::cut_short, fmt::format("ignored an unfinished line from {}", peer.name));
        set_up(any_peer(&Peer::reading));
        return false;
    }
    if (receives() && !closing()) {
        peer.lines.add({buffer_.data(), transfer.size});
        while (const auto line = peer.lines.next()) take_line(*line, transfer.arrival);
    }
    return transfer.size == buffer_.size();
}

void StreamLink::take_line(const LineSplitter::Line& line, Instant arrival) {
    if (line.too_long)
        return report(Trouble::too_long, fmt::format("ignored a line of over {} bytes", link_settings().max_length));
    accept(line.text, stamp(arrival));
}

void StreamLink::transmit(std::string& frame, Instant expiry) {
    const std::size_t length = frame.size();
    frame += terminator_;
    // The peer would take it for two messages.
    if (frame.find(terminator_) != length) return report_unsent(1, "it holds the terminator");
    if (given_up_) return report_unsent(1, "the link has ended");
    if (!any_peer(&Peer::writing)) enqueue(waiting_, frame, expiry);
    for (Peer& peer : peers_) {
        if (peer.writing) send_line(peer, frame, expiry);
    }
}

void StreamLink::send_line(Peer& peer, std::string_view line, Instant expiry) {
    const std::size_t limit = link_settings().max_queued;
    if (peer.in_doubt) {
        if (peer.queue.empty() && peer.stream.undelivered() == 0) peer.in_doubt.emplace();
        if (!any_peer(&Peer::reading)) peer.in_doubt->push(line, expiry);
        if (peer.in_doubt->size_with({}) > limit) peer.in_doubt.reset();
    }
    // Lines that were only being gathered must not crowd this one out.
    if (peer.gathered != 0 && peer.queue.size_with(line) > limit) flush(peer);
    if (!peer.writing) return report_unsent(1, peer.name + " has gone");
    if (!enqueue(peer.queue, line, expiry)) return;

    // A few lines leave at once. The rest of a burst share a system call, when the executor gives way or they are many.
    constexpr int prompt_lines = 4;
    constexpr std::size_t enough_bytes = std::size_t{32} << 10;
    constexpr Duration burst_gap = std::chrono::microseconds{10};
    if (!peer.awaits_room)
        peer.burst = std::chrono::steady_clock::now() - peer.written_at < burst_gap ? peer.burst + 1 : 0;
    peer.gathered += line.size();
    const bool prompt = !peer.awaits_room && peer.burst < prompt_lines;
    prompt || peer.gathered >= enough_bytes ? flush(peer) : await_room(peer);
}

void StreamLink::await_room(Peer& peer) {
    peer.awaits_room = true;
    peer.watch->await_writable();
}

bool StreamLink::enqueue(LineQueue& queue, std::string_view line, Instant expiry) {
    if (!queue.empty() && expiry != Instant::max()) drop_expired(queue, executor().clock().now());
    // At the end only the farewell comes, which must not be crowded out.
    const bool fits = queue.empty() || closing() || queue.size_with(line) <= link_settings().max_queued;
    fits ? queue.push(line, expiry) : report_unsent(1, "the queue is full");
    return fits;
}

void StreamLink::flush(Peer& peer) {
    peer.gathered = 0;
    while (peer.writing) {
        const Instant now = executor().clock().now();
        drop_expired(peer.queue, now);
        const auto transfer = peer.stream.write(peer.queue.front(now));
        if (transfer.error != 0) {
            // After a failure too, as that is where a finished peer is taken out.
            await_room(peer);
            if (transfer.would_block()) return;
            stop_writing(peer);
            return output_failed(peer, transfer.error);
        }
        written_ += transfer.size;
        count_sent(peer.queue.advance(transfer.size));
        if (peer.queue.empty()) break;
    }
    peer.written_at = std::chrono::steady_clock::now();
}

void StreamLink::stop_writing(Peer& peer) {
    if (!std::exchange(peer.writing, false)) return;
    if (const std::size_t bytes = peer.stream.undelivered(); bytes != 0 && peer.in_doubt) {
        peer.queue = std::move(*peer.in_doubt);
        if (any_peer(&Peer::writing)) peer.queue = {};
    } else if (bytes != 0) {
        report(Trouble::undelivered, fmt::format("the last {} bytes may not have reached {}", bytes, peer.name));
    }
    peer.queue.rewind();
    if (any_peer(&Peer::writing)) return discard(peer.queue, peer.name + " has gone");
    waiting_ = std::exchange(peer.queue, {});
}

void StreamLink::report_loss(const Peer& peer, int error) {
    if (closing()) return;
    const std::string cause = error == 0 ? "closed by the other side" : platform::error_text(error);
    report(Trouble::unreachable, fmt::format("lost {}: {}", peer.name, cause));
}

void StreamLink::give_up() {
    given_up_ = true;
    if (!any_peer(&Peer::reading)) end_input();
    discard(waiting_, "the link has ended");
}

void StreamLink::drop_expired(LineQueue& queue, Instant now) { report_expired(queue.drop_expired(now)); }

void StreamLink::discard(LineQueue& queue, std::string_view reason) {
    drop_expired(queue, executor().clock().now());
    report_unsent(std::exchange(queue, {}).count(), reason);
}

std::size_t StreamLink::undelivered() const {
    std::size_t bytes = 0;
    for (const Peer& peer : peers_) bytes += peer.writing ? peer.stream.undelivered() : 0;
    return bytes;
}

// What the kernel holds counts too: closing a socket that has unread input throws it away.
bool StreamLink::has_queued() const {
    const auto has_lines = [](const Peer& peer) { return !peer.queue.empty(); };
    return !waiting_.empty() || std::any_of(peers_.begin(), peers_.end(), has_lines) || undelivered() != 0;
}

void StreamLink::begin_closing() {
    drop_expired(waiting_, executor().clock().now());
    delivered_ = written_ - undelivered();
    resume();
    tidy();
}

bool StreamLink::worth_waiting() {
    const std::uint64_t delivered = written_ - undelivered();
    return std::exchange(delivered_, delivered) != delivered;
}

// Only for where no caller is in the middle of a peer.
void StreamLink::tidy() {
    peers_.remove_if([](const Peer& peer) { return !peer.reading && !peer.writing; });
    if (!closing()) return;
    notice_flushed();
    if (undelivered() == 0) return;
    // The kernel has no event for the end of its queue.
    constexpr Duration check_period = std::chrono::milliseconds{5};
    delivery_check_.emplace(executor(), check_period, [this] {
        for (Peer& peer : peers_) flush(peer);
        tidy();
    });
}

void StreamLink::end() {
    delivery_check_.reset();
    for (Peer& peer : peers_) {
        peer.watch.reset();
        stop_writing(peer);
    }
    peers_.clear();
    discard(waiting_, "the run has ended");
}

}  // namespace rt
