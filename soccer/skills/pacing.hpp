#pragma once

#include <soccer/world/situation.hpp>

namespace soccer::skills {

/// The stamina that is free to spend, from 1 when fresh to 0 at the level below which recovery suffers for the rest
/// of the half. It also falls when the half's capacity is being used up too early.
double freshness(const Situation& now);

/// The dash power that the player can afford. An urgent run takes all that does no lasting harm; any other slows
/// down early, which keeps a reserve for the urgent ones.
double affordable_power(const Situation& now, bool urgent);

}  // namespace soccer::skills
