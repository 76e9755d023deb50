#pragma once

#include <soccer/world/situation.hpp>
#include <soccer/world/strategy.hpp>

namespace soccer {

/// The four-strategy Planner of soccer/agents/simple.json. The player nearest the ball goes to it, carries it towards
/// the goal and shoots; the others attack or defend from places that follow the ball.
Strategy plan_simply(const Situation& situation);

}  // namespace soccer
