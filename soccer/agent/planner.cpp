#include <soccer/agent/planner.hpp>

#include <algorithm>

namespace soccer {

std::optional<Situation> Planner::activate() {
    if (!inputs_.self.fresh()) return std::nullopt;
    // The cycle waited for stays put while newer positions come, or one slow tracker would starve the Planner.
    if (!awaited_cycle_) awaited_cycle_ = inputs_.self->cycle;
    if (!inputs_.ball.fresh() || !inputs_.teammates.fresh() || !inputs_.opponents.fresh()) return std::nullopt;
    cycle_ = std::min({inputs_.ball->cycle, inputs_.teammates->cycle, inputs_.opponents->cycle});
    if (cycle_ < *awaited_cycle_) return std::nullopt;
    awaited_cycle_.reset();
    return inputs_.situation();
}

void Planner::send(Plan& plan) const {
    plan.strategy.cycle = cycle_;
    strategy_.send(plan.strategy);
    if (plan.speech) send_command_.send({.say = std::move(plan.speech)});
}

}  // namespace soccer
