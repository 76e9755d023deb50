#pragma once

#include <soccer/pitch/referee/touch_rules.hpp>
#include <soccer/pitch/scene.hpp>

namespace soccer::pitch {

/// In cycles.
struct Timetable {
    static constexpr int longest = 120'000;

    int length = 6000;       ///< Of both halves together.
    int kick_off_wait = 20;  ///< Before each half.
};

/// Keeps the time and the score and applies the laws, by changing the scene: its mode, its calls, and the places of the
/// ball and the players.
class Referee {
public:
    Referee(Timetable timetable, devs::Random random) : timetable_{timetable}, random_{random} {}

    /// After the commands, and before anything moves.
    void judge_touches(Scene& scene);
    /// After everything has moved.
    void judge_cycle(Scene& scene);

private:
    // judge_touches.cpp; each returns whether it stopped play
    bool judge_touch(Scene& scene, const Touch& touch);
    bool judge_offside(Scene& scene, const Player& player, Touch::Kind kind);
    bool judge_restart(Scene& scene, const Player& player, bool struck);
    bool judge_handling(Scene& scene, const Player& goalie, bool held);
    bool judge_foul(Scene& scene, const Player& tackler, bool intended);
    void remember(Scene& scene, const Touch& touch, bool struck);

    // judge_cycle.cpp
    void await_kick_off(Scene& scene);
    void await_restart(Scene& scene);
    void keep_time(Scene& scene);
    void watch_restart(Scene& scene);
    void watch_ball(Scene& scene);
    void watch_for_stall(Scene& scene);
    bool is_goal(const Scene& scene) const;

    // referee.cpp
    void announce(Scene& scene, PlayMode mode);
    /// Stops play, with the ball at rest on `spot`.
    void award(Scene& scene, PlayMode mode, Vec2 spot);
    /// Stops play for an offence where the ball lies, but not inside the offender's penalty area.
    void penalise(Scene& scene, Mode offence, Side offender);
    void drop_ball(Scene& scene);

    Timetable timetable_;
    devs::Random random_;
    bool second_half_ = false;
    int cycles_in_mode_ = 0;
    Vec2 last_ball_;
    Vec2 stall_centre_;
    int stall_cycles_ = 0;
    Vec2 offside_mark_;

    /// The touches of this cycle.
    struct Scramble {
        BySide<bool> touched;
        double greatest_force = 0;
    } scramble_;

    OffsideRule offside_;
    RestartRule restart_;
    BackPassRule back_pass_;
    IndirectRule indirect_;
};

}  // namespace soccer::pitch
