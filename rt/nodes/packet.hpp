#pragma once

// What one node sends another: a line "SENDER NUMBER", then for each step a line "@NANOSECONDS", and for each of the
// step's messages "CROSSING LENGTH BYTES" and a line feed.

#include <devs/time.hpp>

#include <cstdint>
#include <optional>

namespace rt::nodes {

/// Chosen at random by each process, and never 0.
using NodeId = std::uint64_t;

void begin_packet(std::string& packet, NodeId sender, std::uint64_t number);
void append_step(std::string& packet, devs::Time time);
void append_message(std::string& packet, std::size_t crossing, std::string_view bytes);

struct Packet {
    NodeId sender = 0;
    std::uint64_t number = 0;
    std::string_view steps;
};
/// Nothing if the text does not begin as a packet does.
std::optional<Packet> read_packet(std::string_view text);

/// Reads `Packet::steps`. Throws `devs::RunError` where they are damaged.
class StepReader {
public:
    struct Message {
        std::size_t crossing;
        std::string_view bytes;
    };

    explicit StepReader(std::string_view steps) : rest_{steps} {}

    /// Nothing at the end of the packet.
    std::optional<devs::Time> next_step();
    /// Nothing at the end of the step.
    std::optional<Message> next_message();

private:
    std::string_view rest_;
};

}  // namespace rt::nodes
