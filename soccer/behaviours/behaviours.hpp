#pragma once

#include <soccer/tactics/reading.hpp>

#include <optional>

/// Each behaviour has a file of its name. It offers a strategy when the situation is its business, and otherwise
/// nothing. They are listed here in the order in which the Planner asks them.
namespace soccer::behaviours {

using tactics::Reading;
using Offer = std::optional<Strategy>;

/// Takes the kick-off position while players may place themselves.
Offer line_up_for_kick_off(const Reading& reading);
/// In a shoot-out, all but the taker and the goalie who faces it keep out of the way.
Offer shoot_out(const Reading& reading);
/// The taker of any restart of ours walks up, looks around and passes.
Offer take_restart(const Reading& reading);
/// The goalie catches a ball that is within reach.
Offer save(const Reading& reading);
/// The player on the ball shoots, passes, dribbles or holds, whichever is worth most.
Offer play_ball(const Reading& reading);
/// Lunges for a ball that would otherwise be an opponent's, or a goal.
Offer tackle(const Reading& reading);
/// The goalie comes out for a ball that it can win, and otherwise covers the goal.
Offer keep_goal(const Reading& reading);
/// The player who is first to a loose ball goes for it.
Offer chase(const Reading& reading);
/// While we attack, finds space near its place in the formation.
Offer support(const Reading& reading);
/// Blocks the opponent on the ball, marks another, or holds its place. It always offers something.
Offer defend(const Reading& reading);

}  // namespace soccer::behaviours
