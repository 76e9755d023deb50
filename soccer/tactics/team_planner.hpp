#pragma once

#include <soccer/tactics/reading.hpp>

namespace soccer {

/// The reference team's Planner: it reads the game, and takes the strategy of the first behaviour that offers one.
class TeamPlanner {
public:
    TeamPlanner() : TeamPlanner{tactics::Formation{}} {}
    explicit TeamPlanner(tactics::Formation formation) : line_up_{std::move(formation)} {}

    Strategy plan(const Situation& now);

private:
    Strategy choose(const Situation& now);

    tactics::LineUp line_up_;
    tactics::Memory memory_;
};

}  // namespace soccer
