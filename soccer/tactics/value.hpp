#pragma once

#include <soccer/tactics/risk.hpp>

/// Everything that a player can do with the ball is valued in one currency: expected goals, ours less theirs.
namespace soccer::tactics {

/// What having the ball at a place is worth, whoever stands where.
double worth_of(Vec2 place);

/// The chance that a shot from `from` at `aim` goes in, if opponents move for it after `reaction` cycles.
double goal_chance(const Reading& reading, Vec2 from, Vec2 aim, double speed, double reaction);

/// What having the ball at `place` after `cycles` is worth. It counts the pressure that the player will be under, the
/// room to run towards the goal, the chance of a shot, and the passes that open up to teammates but `receiver`.
double prospect_at(const Reading& reading, Vec2 place, int cycles, const Figure* receiver = nullptr);

/// Fills in the teammates' prospects.
void appraise_teammates(Reading& reading);

/// The gain if the ball survives, less what the opponents gain if it does not.
double expected_value(const Reading& reading, const Risk& risk, double gain);

}  // namespace soccer::tactics
