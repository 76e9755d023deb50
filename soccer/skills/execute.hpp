#pragma once

#include <soccer/protocol/commands.hpp>
#include <soccer/world/situation.hpp>
#include <soccer/world/strategy.hpp>

namespace soccer {

/// This cycle's commands for a strategy, which may be a few cycles old. The neck, the view and speech are left empty
/// unless the strategy needs them.
Commands execute(const Strategy& strategy, const Situation& now);

}  // namespace soccer
