#pragma once

#include <soccer/replay/replay.hpp>

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

namespace soccer {

/// The true state in one cycle, in the server's coordinates.
struct Truth {
    struct Player {
        Side side = Side::left;
        int unum = 0;
        Vec2 position;
        Angle body;  ///< Only from a game log.
    };

    Vec2 position;
    std::optional<Angle> body;
    std::optional<Vec2> ball;
    std::optional<Vec2> ball_velocity;
    std::vector<Player> players;
};

/// The truth behind a capture, from either of two kinds of file.
///
/// A table has tabs between its columns and their names in its first line. It needs `cycle`, `x` and `y`, and uses
/// `body`, `ball_x`, `ball_y`, `ball_vx`, `ball_vy` and `l1_x`, `l1_y` to `r11_x`, `r11_y` if it has them.
/// A game log (.rcg) in the text format gives all of these for the cycles of open play.
class TruthFile {
public:
    /// Throws devs::ModelError naming the file and the line.
    explicit TruthFile(const std::filesystem::path& file);

    std::optional<Truth> at(const ReplayedCycle& cycle) const;

private:
    bool game_log_ = false;
    std::map<int, Truth> truths_;  ///< By the game time for a log, and else by the capture's cycle.
};

}  // namespace soccer
