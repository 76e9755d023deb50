#pragma once

#include <soccer/skills/interception.hpp>
#include <soccer/tactics/line_up.hpp>
#include <soccer/world/situation.hpp>
#include <soccer/world/strategy.hpp>

#include <algorithm>
#include <bitset>

namespace soccer::tactics {

/// A player, as the tactics reckon with it.
struct Figure {
    static constexpr int never = 1000;

    skills::Reach reach;
    int unum = 0;  ///< 0 while unknown.
    bool goalie = false;
    int age = 0;          ///< Cycles since it was seen.
    double doubt = 0;     ///< How far off its position may be, in metres.
    double frozen = 0;    ///< Cycles until it can move again.
    double prospect = 0;  ///< What the ball would be worth at a teammate's feet; only while this player has it.
    int meets = never;    ///< The cycle in which it can first have the ball; 0 is now.

    Vec2 position() const { return reach.position; }
};

using Figures = BoundedList<Figure, field::team_size>;

/// What a player carries from one cycle to the next.
struct Memory {
    Phase phase = Phase::defence;
    int signs_of_loss = 0;         ///< For how many cycles the ball has seemed lost, while the phase is still attack.
    bool we_touched_last = false;  ///< The goalie may then not catch.
    std::bitset<field::team_size + 1> offside;  ///< By shirt number, when one of us last had the ball.
    int barred_until = -1;  ///< Having taken a restart, it must let someone else touch the ball first.
    int cycles_on_ball = 0;
    int penalties = 0;  ///< Ours in a shoot-out, the present one included.
    PlayMode mode;
    physics::Motion ball;  ///< As believed in the last cycle.
    Strategy strategy;     ///< The last cycle's.
};

/// One cycle's reading of the game, which all behaviours share: who gets to the ball when, and where the lines are.
struct Reading {
    Reading(const Situation& situation, const LineUp& line_up, const Memory& memory);

    const Situation& now;
    const LineUp& line_up;
    const Memory& memory;

    skills::BallPath path;
    Figure self;
    Figures teammates;  ///< The first to the ball comes first, as it does among the opponents.
    Figures opponents;
    Phase phase = Phase::defence;
    bool ball_seems_lost = false;
    Vec2 focus;                ///< Where the ball will next be played from.
    double offside_line = 0;   ///< The x beyond which we are offside.
    double our_back_line = 0;  ///< The x beyond which they are.

    int teammate_meets() const { return teammates.empty() ? Figure::never : teammates[0].meets; }
    int opponent_meets() const { return opponents.empty() ? Figure::never : opponents[0].meets; }
    Role role() const { return line_up.role(self.unum); }
    /// This player's place in the formation.
    Vec2 home() const;
    bool in_play() const {
        return now.status.mode.kind == Mode::play_on || now.status.mode.kind == Mode::penalty_taken;
    }
    /// Within how many metres a place counts as taken up: far from the ball, exactness is not worth the stamina.
    double tolerance_at(Vec2 place) const {
        constexpr double per_metre = 0.05, least = 0.6, most = 2.5;
        return std::clamp(per_metre * distance(place, focus), least, most);
    }
    /// A touch by this player would be an offence.
    bool must_not_touch() const { return memory.offside[self.unum] || now.cycle() < memory.barred_until; }
    /// A catch would not be a back pass.
    bool may_catch() const { return !memory.we_touched_last && (teammate_meets() > 0 || goal_threatened()); }
    /// Left alone, the ball ends in our goal or just wide of it.
    bool goal_threatened() const;
};

/// The memory for the next cycle, once `chosen` is this cycle's strategy.
Memory remember(const Reading& reading, const Strategy& chosen);

}  // namespace soccer::tactics
