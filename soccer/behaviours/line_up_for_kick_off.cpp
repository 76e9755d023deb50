#include <soccer/behaviours/behaviours.hpp>

namespace soccer::behaviours {

Offer line_up_for_kick_off(const Reading& reading) {
    const PlayMode mode = reading.now.status.mode;
    if (!mode.allows_move()) return {};
    return Strategy{.kind = Strategy::Kind::line_up, .target = reading.line_up.kick_off_place(reading.self.unum)};
}

}  // namespace soccer::behaviours
