#include <soccer/agent/inputs.hpp>

#include <algorithm>
#include <utility>

namespace soccer {
namespace {

/// Sees come in this order: a cycle has at most one without a sighting, and then at most one with.
std::pair<int, bool> place_in_order(const See& see) { return {see.cycle(), see.sighting != nullptr}; }

template <class T>
T latest_or_default(const rt::Latest<T>& input) {
    return input ? *input : T{};
}

}  // namespace

Game GameInputs::game() const {
    return {latest_or_default(status), latest_or_default(server), latest_or_default(roster)};
}

const See* PairedInputs::pair() {
    for (const See& arrived : see.values()) {
        if (kept_.empty() || place_in_order(kept_.back()) < place_in_order(arrived)) kept_.push_back(arrived);
    }
    if (!self) return nullptr;
    const std::pair wanted{self->cycle, self->sighted};
    std::erase_if(kept_, [&](const See& kept) { return place_in_order(kept) < wanted; });
    return !kept_.empty() && place_in_order(kept_.front()) == wanted ? &kept_.front() : nullptr;
}

SituationInputs::SituationInputs(rt::ActivityModelBase& model)
    : GameInputs{model},
      PairedInputs{model},
      round{model, "NewRound"},
      body{model, "SenseBody"},
      heard{model, "Hear"},
      ball{model, "BallPosition"},
      teammates{model, "TeamPosition"},
      opponents{model, "OpponentPosition"} {}

Situation SituationInputs::situation() {
    const See* paired = pair();
    return {game(),
            paired ? paired->body : latest_or_default(body),
            paired && paired->sighting,
            latest_or_default(self),
            latest_or_default(ball),
            latest_or_default(teammates),
            latest_or_default(opponents),
            heard.values()};
}

}  // namespace soccer
