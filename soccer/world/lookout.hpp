#pragma once

#include <soccer/protocol/commands.hpp>
#include <soccer/world/situation.hpp>

#include <array>

namespace soccer {

/// Steers the neck and the view width: it keeps the ball in sight as often as play needs, and otherwise looks where
/// it has not looked for longest.
class Lookout {
public:
    /// Fills in `turn_neck` and `change_view`, where `commands` leave them empty. Call it once a cycle.
    void complete(Commands& commands, const Situation& situation);

private:
    static constexpr int sector_degrees = 10;
    static constexpr int sector_count = 360 / sector_degrees;

    void note_sighting(const Situation& situation);
    std::array<double, sector_count> curiosity(const Situation& situation) const;

    std::array<int, sector_count> seen_in_cycle_{};
};

}  // namespace soccer
