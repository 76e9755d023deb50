#pragma once

#include <soccer/protocol/params.hpp>
#include <soccer/protocol/play_mode.hpp>
#include <soccer/protocol/sense_body.hpp>
#include <soccer/protocol/sighting.hpp>

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace soccer {

/// The server's buffer: no datagram is longer.
inline constexpr std::size_t longest_datagram = 8192;

/// The answer to `init` or `reconnect`.
struct Welcome {
    Side side = Side::left;
    int unum = 0;  ///< 0 after `reconnect`, whose answer does not repeat it.
    PlayMode mode;
};

struct Hear {
    enum class Speaker : std::uint8_t {
        referee,
        self,
        teammate,
        opponent,
        coach,
        online_coach_left,
        online_coach_right
    };

    int time = 0;
    Speaker speaker = Speaker::referee;
    int unum = 0;                    ///< Of a teammate.
    std::optional<Angle> direction;  ///< From the body; absent unless another player is heard in full.
    std::string text;                ///< For the referee, the word: see parse_referee_call().
    int cycle = 0;                   ///< The cycle in which it arrived; the Inbox fills this in.
};

struct ChangePlayerType {
    int unum = 0;
    std::optional<int> type;  ///< Absent for an opponent, whose type is secret.
};

/// A coach has made another player the goalie.
struct ChangeGoalie {
    Side side = Side::left;
    int unum = 0;
};

struct Score {
    int time = 0;
    int ours = 0;
    int theirs = 0;
};

/// The exact state in the server's coordinates, sent only under `fullstate_l` or `fullstate_r`.
struct FullState {
    struct Player {
        Side side = Side::left;
        int unum = 0;
        bool goalie = false;
        int type = 0;
        Vec2 position;
        Vec2 velocity;
        Angle body;
        Angle neck;
        std::optional<Vec2> arm;  ///< From the player to where it points.
        FocusPoint focus;
        double stamina = 0;
        double effort = 0;
        double recovery = 0;
        double stamina_capacity = 0;
        bool tackling = false;
        bool kicked = false;
        bool fouled = false;
        Card card = Card::none;
    };

    int time = 0;
    PlayMode mode;
    ViewWidth view_width = ViewWidth::normal;
    CommandCounts counts;
    SenseBody::Arm arm;
    int our_score = 0;
    int their_score = 0;
    Vec2 ball_position;
    Vec2 ball_velocity;
    std::vector<Player> players;
};

/// Closes a cycle's messages in synch_mode.
struct Think {};

/// `(ok ...)`, `(warning ...)` or `(error ...)`.
struct Reply {
    enum class Kind : std::uint8_t { ok, warning, error };

    Kind kind = Kind::ok;
    std::string text;
};

/// Why a datagram is not a message.
enum class Unreadable : std::uint8_t { malformed, unknown, oversized };

using ServerMessage = std::variant<Unreadable, Sighting, SenseBody, Hear, Think, Welcome, ServerParams, PlayerParams,
                                   PlayerType, ChangePlayerType, ChangeGoalie, Score, FullState, Reply>;

/// Reads one datagram of protocol version 18 or 19, with or without its closing NUL. It never throws for bad text.
/// `our_team` tells teammates from opponents in a `see`.
ServerMessage parse_server_message(std::string_view datagram, std::string_view our_team = {});

}  // namespace soccer
