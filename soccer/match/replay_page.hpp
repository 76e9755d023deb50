#pragma once

#include <soccer/match/beliefs.hpp>

#include <memory>
#include <string>

namespace soccer::match {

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
