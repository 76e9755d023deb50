#pragma once

#include <soccer/agent/inputs.hpp>
#include <soccer/world/strategy.hpp>

#include <optional>
#include <string>
#include <utility>

namespace soccer {

/// A strategy, and perhaps something to say. A Planner's function may return a plain Strategy instead.
struct Plan {
    Plan(const Strategy& chosen, std::optional<std::string> words = {}) : strategy{chosen}, speech{std::move(words)} {}

    Strategy strategy;
    std::optional<std::string> speech;
};

/// The Planner component, around a function from a Situation (and optionally an `rt::Work&`) to a Strategy or a Plan.
/// It starts when a cycle's four positions are in. The function runs on a worker thread, and may take its time.
class Planner final : public rt::ActivityModel<Situation, Plan> {
public:
    template <class Function>
    explicit Planner(Function plan, const rt::ActivitySettings& settings = {})
        : ActivityModel{std::move(plan), settings} {}

private:
    std::optional<Situation> activate() override;
    void send(Plan& plan) const override;

    SituationInputs inputs_{*this};
    devs::Out<Strategy> strategy_{*this, "Strategy"};
    devs::Out<Commands> send_command_{*this, "SendCommand"};
    std::optional<int> awaited_cycle_;
    int cycle_ = 0;
};

}  // namespace soccer
