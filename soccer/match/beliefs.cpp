#include <soccer/match/beliefs.hpp>

#include <soccer/pitch/components.hpp>

namespace soccer::match {

BeliefCollector::AgentPorts::AgentPorts(BeliefCollector& model, pitch::Slot slot)
    : self{model, pitch::slot_port("PlayerPosition", slot)},
      ball{model, pitch::slot_port("BallPosition", slot)},
      teammates{model, pitch::slot_port("TeamPosition", slot)},
      opponents{model, pitch::slot_port("OpponentPosition", slot)},
      strategy{model, pitch::slot_port("Strategy", slot)} {}

BeliefCollector::BeliefCollector() {
    for (pitch::Slot slot = 0; slot < pitch::slot_count; ++slot) agents_.emplace_back(*this, slot);
}

void BeliefCollector::external(devs::Duration /*elapsed*/) {
    const auto keep = [](const auto& port, auto& latest) {
        if (!port.empty()) latest = port.back();
    };
    auto beliefs = beliefs_.players.begin();
    for (const AgentPorts& agent : agents_) {
        keep(agent.self, beliefs->self);
        keep(agent.ball, beliefs->ball);
        keep(agent.teammates, beliefs->teammates);
        keep(agent.opponents, beliefs->opponents);
        keep(agent.strategy, beliefs->strategy);
        ++beliefs;
    }
    if (!scene.empty()) hold(std::chrono::milliseconds{scene.back().server().simulator_step - 1});
}

}  // namespace soccer::match
