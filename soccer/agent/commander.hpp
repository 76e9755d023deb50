#pragma once

#include <devs/params.hpp>
#include <soccer/agent/inputs.hpp>
#include <soccer/world/strategy.hpp>

#include <optional>

namespace soccer {

/// What the Commander's activity is given.
struct Order {
    std::optional<Situation> situation;  ///< Absent when only a `(done)` is due.
    std::optional<Strategy> strategy;    ///< Absent until the Planner's first.
    bool may_speak = true;               ///< The Planner has not.
    bool ends_cycle = false;             ///< The server waits for `(done)`.
};

/// Sends exactly one body command in each cycle: as soon as that cycle's Strategy is ready, or else with the last one
/// at a deadline. It also steers the neck and the view, and tells teammates of the ball.
class Commander final : public rt::ActivityModel<Order, Commands> {
public:
    explicit Commander(devs::Params& params);

private:
    std::optional<Order> activate() override;

    SituationInputs inputs_{*this};
    rt::Latest<Strategy> strategy_{*this, "Strategy"};
    rt::Latest<Think> think_{*this, "Think"};
    rt::Latest<Commands> planner_commands_{*this, "PlannerCommand"};
    devs::Out<Commands> send_command_{*this, "SendCommand"};
    double deadline_;  ///< As a share of the cycle.
    int timed_cycle_ = -1;
};

}  // namespace soccer
