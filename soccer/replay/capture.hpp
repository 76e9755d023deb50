#pragma once

#include <soccer/geometry/side.hpp>

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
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

/// The line as read_capture() reads it, with its newline.
std::string to_text(const CaptureLine& line);

/// The true state in one cycle, in the server's coordinates.
struct Truth {
    struct Player {
        Side side = Side::left;
        int unum = 0;
        Vec2 position;
    };

    Vec2 position;
    std::optional<Angle> body;
    std::optional<Vec2> ball;
    std::optional<Vec2> ball_velocity;
    std::vector<Player> players;
};

/// By cycle, from a table with tabs between its columns and their names in its first line. It needs `cycle`, `x` and
/// `y`, and uses `body`, `ball_x`, `ball_y`, `ball_vx`, `ball_vy` and `l1_x`, `l1_y` to `r11_x`, `r11_y` if it has
/// them. Throws devs::ModelError naming the file and the line.
std::map<int, Truth> read_truth(const std::filesystem::path& file);

}  // namespace soccer
