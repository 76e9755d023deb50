#pragma once

#include <devs/atomic.hpp>
#include <soccer/pitch/scene.hpp>
#include <soccer/world/positions.hpp>
#include <soccer/world/strategy.hpp>

#include <deque>

namespace soccer::match {

/// The latest that an agent's components have sent.
struct Beliefs {
    PlayerPosition self;
    BallPosition ball;
    TeamPosition teammates;
    OpponentPosition opponents;
    Strategy strategy;
};
struct AllBeliefs {
    std::array<Beliefs, pitch::slot_count> players;
};

/// Listens to all the agents, and late in each cycle sends what they have made of its scene.
class BeliefCollector final : public devs::Atomic {
public:
    devs::In<pitch::Scene> scene{*this, "Scene"};
    devs::Out<AllBeliefs> out{*this, "Beliefs"};

    BeliefCollector();

    void external(devs::Duration elapsed) override;
    void output() const override { out.send(beliefs_); }

private:
    struct AgentPorts {
        AgentPorts(BeliefCollector& model, pitch::Slot slot);

        devs::In<PlayerPosition> self;
        devs::In<BallPosition> ball;
        devs::In<TeamPosition> teammates;
        devs::In<OpponentPosition> opponents;
        devs::In<Strategy> strategy;
    };

    std::deque<AgentPorts> agents_;
    AllBeliefs beliefs_;
};

}  // namespace soccer::match
