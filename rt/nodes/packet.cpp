#include <devs/error.hpp>
#include <rt/nodes/packet.hpp>

#include <charconv>

namespace rt::nodes {
namespace {

template <class Number>
void append_field(std::string& text, Number number, char end) {
    char digits[24];
    text.append(digits, std::to_chars(digits, std::end(digits), number).ptr - digits) += end;
}

template <class Number>
bool take_field(std::string_view& text, Number& number, char end) {
    const auto read = std::from_chars(text.data(), text.data() + text.size(), number);
    text.remove_prefix(read.ptr - text.data());
    if (read.ec != std::errc{} || !text.starts_with(end)) return false;
    text.remove_prefix(1);
    return true;
}

[[noreturn]] void refuse_packet() { throw devs::RunError{"a packet from another node is damaged"}; }

}  // namespace

void begin_packet(std::string& packet, NodeId sender, std::uint64_t number) {
    append_field(packet, sender, ' ');
    append_field(packet, number, '\n');
}

void append_step(std::string& packet, devs::Time time) {
    append_field(packet += '@', time.time_since_epoch().count(), '\n');
}

void append_message(std::string& packet, std::size_t crossing, std::string_view bytes) {
    append_field(packet, crossing, ' ');
    append_field(packet, bytes.size(), ' ');
    (packet += bytes) += '\n';
}

std::optional<Packet> read_packet(std::string_view text) {
    Packet packet;
    if (!take_field(text, packet.sender, ' ') || !take_field(text, packet.number, '\n')) return std::nullopt;
    packet.steps = text;
    return packet;
}

std::optional<devs::Time> StepReader::next_step() {
    if (rest_.empty()) return std::nullopt;
    if (!rest_.starts_with('@')) refuse_packet();
    rest_.remove_prefix(1);
    devs::Duration::rep nanoseconds = 0;
    if (!take_field(rest_, nanoseconds, '\n')) refuse_packet();
    return devs::Time{devs::Duration{nanoseconds}};
}

std::optional<StepReader::Message> StepReader::next_message() {
    if (rest_.empty() || rest_.starts_with('@')) return std::nullopt;
    std::size_t crossing = 0;
    std::size_t length = 0;
    if (!take_field(rest_, crossing, ' ') || !take_field(rest_, length, ' ') || length >= rest_.size()) refuse_packet();
    const Message message{crossing, rest_.substr(0, length)};
    rest_.remove_prefix(length + 1);
    return message;
}

}  // namespace rt::nodes
