#pragma once

#include <soccer/physics/motion.hpp>
#include <soccer/protocol/server_messages.hpp>
#include <soccer/world/situation.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace soccer {

/// What one player tells its teammates in a `say`, as it will be in the cycle in which they hear it.
struct Report {
    struct Player {
        Team team = Team::ours;
        int unum = 1;
        Vec2 position;  ///< Arrives to within 0.3 m along each axis.
    };

    physics::Motion ball;   ///< Arrives to within 0.05 along each axis.
    double ball_error = 0;  ///< Arrives rounded up to one of four grades.
    Player player;
};

/// Every report starts with this, which leaves all other speech to the Planner.
inline constexpr char report_mark = '_';
inline constexpr int report_length = 10;

std::string encode(const Report& report);
/// Absent for any text that encode() would not produce.
std::optional<Report> decode_report(std::string_view speech);
/// Absent unless a teammate has spoken a report in this cycle.
std::optional<Report> report_in(const Hear& hear, int cycle);

/// If `commands` say nothing yet and this player has the team's best view of the ball, adds a report of the ball as
/// these commands will leave it, and of the player itself or an opponent near the ball.
void share_sightings(Commands& commands, const Situation& situation);

}  // namespace soccer
