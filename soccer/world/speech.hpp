#pragma once

#include <soccer/physics/motion.hpp>
#include <soccer/protocol/server_messages.hpp>
#include <soccer/world/situation.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace soccer {

/// What one player tells its teammates in a `say`, as it will be in the cycle in which they hear it.
struct Report {
    struct Player {
        Team team = Team::ours;
        int unum = 1;
        Vec2 position;  ///< Arrives to within 0.35 m along each axis.
    };

    physics::Motion ball;   ///< Arrives to within 0.05 along each axis.
    double ball_error = 0;  ///< Arrives rounded up to one of four grades.
    Player player;
};

/// Three players and no ball, for the teammate who is about to pass.
using Lookabout = std::array<Report::Player, 3>;

/// Every report starts with one of these, which leaves all other speech to the Planner.
inline constexpr char report_mark = '_';
inline constexpr char lookabout_mark = '*';
inline constexpr int report_length = 10;

std::string encode(const Report& report);
/// Absent for any text that encode() would not produce.
std::optional<Report> decode_report(std::string_view speech);
std::string encode(const Lookabout& players);
std::optional<Lookabout> decode_lookabout(std::string_view speech);
/// Absent unless a teammate has spoken a report in this cycle.
std::optional<Report> report_in(const Hear& hear, int cycle);
/// Those of either kind of report.
BoundedList<Report::Player, 3> players_in(const Hear& hear, int cycle);

/// If `commands` say nothing yet and this player has the team's best view of the ball, adds a report of the ball as
/// these commands will leave it, and of the player itself or an opponent near the ball. Others near our ball
/// report themselves and two opponents. A listener hears one teammate a cycle, so this also chooses whom to attend to.
void share_sightings(Commands& commands, const Situation& situation);

}  // namespace soccer
