#pragma once

#include <soccer/pitch/scene.hpp>

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace soccer::match {

using pitch::BySide;
using pitch::Scene;

/// A kind of call that the statistics count for the side that it names.
struct CountedCall {
    Mode mode;
    std::string_view name;
};
inline constexpr std::array<CountedCall, 9> counted_calls{{
    {Mode::kick_in, "kick_ins"},
    {Mode::corner_kick, "corners"},
    {Mode::goal_kick, "goal_kicks"},
    {Mode::free_kick, "free_kicks"},  // a goalie's catch is one too
    {Mode::offside, "offsides"},
    {Mode::foul_charge, "fouls"},
    {Mode::back_pass, "back_passes"},
    {Mode::free_kick_fault, "free_kick_faults"},
    {Mode::catch_fault, "catch_faults"},
}};

/// What has happened in a match so far.
struct Statistics {
    BySide<std::string> teams;
    BySide<int> score;
    int cycles = 0;  ///< Of game time.
    bool finished = false;
    BySide<int> cycles_in_possession;  ///< In open play, by who touched the ball last.
    BySide<int> shots;                 ///< Kicks and tackles that would have scored if nobody had stopped the ball.
    std::array<BySide<int>, counted_calls.size()> calls;
    int drop_balls = 0;

    void add(const Scene& scene);
    /// The side's share of possession, 0..1.
    double possession(Side side) const;
    /// Shots, and then the counted calls, by name.
    std::vector<std::pair<std::string_view, BySide<int>>> counts() const;

private:
    void count_shot(const Scene& scene);

    std::optional<Side> shooting_;  // whose shot is on its way
};

}  // namespace soccer::match
