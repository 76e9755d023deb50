#pragma once

#include <soccer/tactics/reading.hpp>

namespace soccer::tactics {

/// A stretch of the ball's travel, during which no player of ours controls it.
struct Flight {
    physics::Motion ball;  ///< As it leaves the foot.
    int cycles = 0;
    double reaction = 0;     ///< The cycles that pass before opponents move for it; negative for a head start.
    double extra_reach = 0;  ///< Metres, for a ball that is slow enough to tackle.
};

struct Risk {
    double survival = 1;  ///< The chance that no opponent gets to the ball.
    Vec2 lost_at;         ///< Where one most likely does.
};

/// Races every opponent against every cycle of the flight. A narrow miss counts as a chance, the more so the longer
/// the opponent has been out of sight.
Risk risk_of(const Reading& reading, const Flight& flight);

/// A much cheaper guess at the chance of a firm pass, for one that is yet to come.
double lane_is_open(const Reading& reading, Vec2 from, Vec2 to);

/// A smooth step from 0 to 1, close to the normal distribution's: `margin` is in standard deviations.
double chance_within(double margin);

}  // namespace soccer::tactics
