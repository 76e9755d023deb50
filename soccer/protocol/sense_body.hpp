#pragma once

#include <soccer/geometry/side.hpp>
#include <soccer/protocol/commands.hpp>
#include <soccer/protocol/view_width.hpp>

#include <optional>

namespace soccer {

/// How many commands of each kind the server has carried out.
struct CommandCounts {
    int kick = 0;
    int dash = 0;
    int turn = 0;
    int catches = 0;
    int move = 0;
    int tackle = 0;
    int turn_neck = 0;
    int change_view = 0;
    int change_focus = 0;
    int say = 0;
    int point_to = 0;
    int attention_to = 0;

    friend bool operator==(const CommandCounts&, const CommandCounts&) = default;
};

enum class Card : std::uint8_t { none, yellow, red };

struct FocusPoint {
    double distance = 0;
    Angle direction;  ///< From the face.
};

/// A `sense_body` message, which opens every cycle.
struct SenseBody {
    struct Arm {
        int movable_in = 0;
        int expires_in = 0;
        double distance = 0;
        Angle direction;
    };
    struct Attention {
        Side side = Side::left;
        int unum = 0;  ///< 0 for nobody.
    };
    struct Collisions {
        bool ball = false;
        bool player = false;
        bool post = false;

        bool any() const { return ball || player || post; }
    };

    int time = 0;  ///< Game time, which stands still in stoppages.
    ViewWidth view_width = ViewWidth::normal;
    double stamina = 0;
    double effort = 1;
    double stamina_capacity = 0;
    double speed = 0;       ///< After decay, rounded to 0.01.
    Angle speed_direction;  ///< From the face, truncated to whole degrees.
    Angle neck;             ///< From the body, truncated to whole degrees.
    CommandCounts counts;
    Arm arm;
    Attention attention;
    int tackle_cycles_left = 0;
    int foul_cycles_left = 0;
    Collisions collisions;
    Card card = Card::none;
    FocusPoint focus;

    // The rest is not in the text: the Inbox works it out.
    int cycle = 0;                        ///< Counts these messages from 0.
    std::optional<BodyCommand> executed;  ///< What the counters show to have been carried out in the last step.
    std::optional<TurnNeck> executed_turn_neck;
    bool command_lost = false;  ///< The last cycle's dash, turn or turn_neck did not arrive in time.

    /// Body commands do nothing while the player lies after a tackle or a foul.
    bool frozen() const { return tackle_cycles_left > 0 || foul_cycles_left > 0; }
};

}  // namespace soccer
