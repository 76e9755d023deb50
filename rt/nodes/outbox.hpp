#pragma once

#include <rt/nodes/packet.hpp>

#include <deque>

namespace rt::nodes {

/// The numbered packets for one other node, each kept until that node has taken it. Steps gather in the newest packet
/// until it is published, so the slower the way, the fuller the packets.
class Outbox {
public:
    /// Packets that may be on their way. mosquitto drops what exceeds 1000 for one client.
    static constexpr std::uint64_t window = 512;
    /// Past this, the next step begins a new packet.
    static constexpr std::size_t full_packet = std::size_t{32} << 10;

    void add(NodeId sender, devs::Stamp step, std::size_t crossing, std::string_view bytes);

    bool has_next() const { return published_ < total() && published_ - taken_ < window; }
    /// Counts it as published.
    const std::string& next();
    /// The other node has taken this many in all.
    void confirm(std::uint64_t taken);
    /// What it has not taken is to be published again.
    void rewind() { published_ = taken_; }

    std::uint64_t total() const { return taken_ + kept_.size(); }
    std::uint64_t published() const { return published_; }
    std::uint64_t taken() const { return taken_; }
    std::size_t kept_bytes() const { return kept_bytes_; }
    std::size_t kept_messages() const;

private:
    struct Kept {
        std::string text;
        std::size_t messages = 0;
    };

    std::deque<Kept> kept_;
    std::size_t kept_bytes_ = 0;
    std::uint64_t taken_ = 0;
    std::uint64_t published_ = 0;
    bool gathering_ = false;
    devs::Stamp latest_step_;
};

}  // namespace rt::nodes
