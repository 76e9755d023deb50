#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

namespace soccer {

/// One datagram of a player's traffic.
struct CaptureLine {
    std::chrono::microseconds time{};
    bool from_server = true;
    std::string datagram;
};

/// Lines of microseconds, tab, `<` (from the server) or `>` (from the player), tab, the datagram.
/// Throws devs::ModelError naming the file and the line.
std::vector<CaptureLine> read_capture(const std::filesystem::path& file);
std::vector<CaptureLine> parse_capture(std::string_view text);

/// The line as read_capture() reads it, with its newline.
std::string to_text(const CaptureLine& line);

}  // namespace soccer
