#pragma once

#include <soccer/pitch/scene.hpp>
#include <soccer/world/positions.hpp>
#include <soccer/world/strategy.hpp>

#include <memory>
#include <string>

namespace soccer::match {

/// The latest that an agent's components have sent.
struct Beliefs {
    PlayerPosition self;
    BallPosition ball;
    TeamPosition teammates;
    OpponentPosition opponents;
    Strategy strategy;
};
using AllBeliefs = std::array<Beliefs, pitch::slot_count>;

/// Gathers a match, frame by frame, into one HTML file that plays it back.
class ReplayPage {
public:
    explicit ReplayPage(std::uint64_t seed);
    ~ReplayPage();

    /// `beliefs` are what the agents made of this scene.
    void add(const pitch::Scene& scene, const AllBeliefs& beliefs);
    std::string html() const;

private:
    struct Footage;
    std::unique_ptr<Footage> footage_;
};

}  // namespace soccer::match
