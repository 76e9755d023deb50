#pragma once

#include <soccer/geometry/side.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace soccer {

enum class Mode : std::uint8_t {
    // These name no side.
    before_kick_off,
    play_on,
    drop_ball,
    time_over,
    first_half_over,
    pause,
    human_judge,
    // The side takes the kick.
    kick_off,
    kick_in,
    free_kick,
    indirect_free_kick,
    corner_kick,
    goal_kick,
    penalty_kick,
    // The side has scored.
    goal,
    // The side has offended.
    offside,
    foul_charge,
    foul_push,
    foul_multiple_attack,
    foul_ballout,
    back_pass,
    free_kick_fault,
    catch_fault,
    illegal_defense,
    // The side is kicking in a shoot-out.
    penalty_setup,
    penalty_ready,
    penalty_taken,
    penalty_miss,
    penalty_score,
};

struct PlayMode {
    Mode kind = Mode::before_kick_off;
    Side side = Side::left;  ///< Means nothing unless has_side().

    constexpr bool has_side() const { return kind >= Mode::kick_off; }
    /// `side` is to put the ball back in play.
    constexpr bool is_restart() const { return kind >= Mode::kick_off && kind <= Mode::penalty_kick; }
    /// The stoppage after an offence by `side`; a free kick for the other side follows.
    constexpr bool is_offence() const { return kind >= Mode::offside && kind <= Mode::illegal_defense; }
    constexpr bool is_shoot_out() const { return kind >= Mode::penalty_setup; }
    /// Players may place themselves with `move`.
    constexpr bool allows_move() const { return kind == Mode::before_kick_off || kind == Mode::goal; }
    /// Game time stands still and kicks do nothing, while cycles go on.
    constexpr bool stops_clock() const { return allows_move() || kind == Mode::time_over || is_offence(); }

    friend constexpr bool operator==(PlayMode a, PlayMode b) {
        return a.kind == b.kind && (!a.has_side() || a.side == b.side);
    }
};

/// What the referee announces without changing the mode.
enum class Notice : std::uint8_t {
    none,
    unknown,
    half_time,
    time_extended,
    time_up,
    time_up_without_a_team,
    penalty_draw,
    // These name a side.
    goalie_catch_ball,
    penalty_onfield,
    penalty_foul,
    penalty_winner,
    foul,
    // These name a side and a shirt number.
    yellow_card,
    red_card,
};

/// One word of the referee: a new mode or a notice.
struct RefereeCall {
    std::optional<PlayMode> mode;
    Notice notice = Notice::none;
    Side side = Side::left;  ///< Of the notice.
    int number = 0;          ///< The scorer's total for a goal, or the shirt number for a card.
};

/// From a mode's name as in `init` and game logs: `play_on`, `goal_l`, `kick_in_r`.
std::optional<PlayMode> parse_play_mode(std::string_view word);
/// Never fails: a word that it does not know gives Notice::unknown and no mode.
RefereeCall parse_referee_call(std::string_view word);

std::string to_text(PlayMode mode);
std::string to_text(const RefereeCall& call);

}  // namespace soccer
