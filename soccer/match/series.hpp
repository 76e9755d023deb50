#pragma once

#include <rt/sweep/sweep.hpp>
#include <soccer/match/match_model.hpp>

namespace soccer::match {

/// Makes `study`, which has its grid, play one match in each run. The first figure is the left team's goals less the
/// right's. The overrides and the grid are relative to `match_file`. Throws devs::ModelError for a bad setting or file.
void study_matches(rt::sweep::Study& study, const Fixture& fixture, const std::vector<std::string>& overrides,
                   const devs::Registry& registry);

}  // namespace soccer::match
