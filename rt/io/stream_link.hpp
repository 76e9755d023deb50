#pragma once

#include <rt/io/line_queue.hpp>
#include <rt/io/line_splitter.hpp>
#include <rt/io/link.hpp>
#include <rt/platform/byte_stream.hpp>

#include <list>

namespace rt {

/// A link whose frames are lines on streams of bytes. Output goes to every peer, or waits for the next one to come.
/// A derived class makes the connections, and says what the end of one means.
class StreamLink : public Link {
public:
    void poll() override;
    void resume() override;

protected:
    struct Peer {
        std::string name;
        platform::ByteStream stream;
        LineSplitter lines;
        bool reading = true;
        bool writing = true;
        LineQueue queue;
        /// Once its input has ended it may be gone: a copy of the output that only such peers have been given.
        std::optional<LineQueue> in_doubt;
        bool awaits_room = false;
        int burst = 0;             ///< Lines that have come in quick succession.
        std::size_t gathered = 0;  ///< Bytes that have come since the last try to write.
        Instant written_at;
        std::unique_ptr<Watch> watch;
    };
    enum class Use : std::uint8_t { both, read, write };

    StreamLink(LinkSettings settings, std::string terminator);

    /// `error` is an `errno`, or zero at an orderly end. The peer is still written to, unless this stops that.
    virtual void input_ended(Peer& peer, int error) = 0;
    /// Writing has stopped. What the peer had sent is still read.
    virtual void output_failed(const Peer& /*peer*/, int /*error*/) {}
    /// Whether reading stops while output piles up, as it does in a filter.
    virtual bool paces_input() const { return false; }

    void add_peer(platform::ByteStream stream, std::string name, Use use = Use::both);
    /// Makes sure of fewer than `limit` peers, if it can by dropping those whose input has ended.
    bool make_room_for_peer(std::size_t limit);
    void stop_writing(Peer& peer);
    void report_loss(const Peer& peer, int error);
    void take_line(const LineSplitter::Line& line, Instant arrival);
    /// No peer will come again.
    void give_up();

    void begin_closing() override;
    bool worth_waiting() override;
    void end() override;

private:
    void transmit(std::string& frame, Instant expiry) override;
    bool has_queued() const override;

    bool any_peer(bool Peer::*state) const;
    bool may_read(const Peer& peer) const;
    bool read(Peer& peer);
    void send_line(Peer& peer, std::string_view line, Instant expiry);
    static void await_room(Peer& peer);
    bool enqueue(LineQueue& queue, std::string_view line, Instant expiry);
    void flush(Peer& peer);
    void drop_expired(LineQueue& queue, Instant now);
    void discard(LineQueue& queue, std::string_view reason);
    std::size_t undelivered() const;
    void tidy();

    LineSplitter no_lines_;
    std::string terminator_;
    std::list<Peer> peers_;
    LineQueue waiting_;  // While no peer is written to.
    std::string buffer_;
    bool given_up_ = false;
    std::uint64_t written_ = 0;
    std::uint64_t delivered_ = 0;  // When `worth_waiting` was last asked.
    std::optional<Alarm> delivery_check_;
};

}  // namespace rt
