#include <soccer/behaviours/behaviours.hpp>
#include <soccer/tactics/team_planner.hpp>

#include <array>

namespace soccer {

Strategy TeamPlanner::plan(const Situation& now) {
    using namespace behaviours;
    static constexpr auto by_priority = std::to_array<Offer (*)(const tactics::Reading&)>(
        {line_up_for_kick_off, take_restart, save, play_ball, tackle, keep_goal, chase, support, defend});
    line_up_.update(now);
    const tactics::Reading reading{now, line_up_, memory_};
    Strategy chosen;
    for (const auto behaviour : by_priority) {
        if (const auto offered = behaviour(reading)) {
            chosen = *offered;
            break;
        }
    }
    memory_ = remember(reading, chosen);
    return chosen;
}

}  // namespace soccer
