#pragma once

#include <soccer/geometry/vec2.hpp>
#include <soccer/protocol/params.hpp>
#include <soccer/protocol/view_width.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace soccer {

// Directions are relative to the body. Moments are plain degrees, as a moment of -180 differs from one of 180.

struct Dash {
    double power = 0;
    Angle direction;
};
/// Driving the legs unequally turns the body while it runs.
struct LegDash {
    std::optional<Dash> left;
    std::optional<Dash> right;
};
struct Turn {
    double moment = 0;
};
struct Kick {
    double power = 0;
    Angle direction;
};
struct Tackle {
    Angle direction;
    bool foul = false;
};
struct Catch {
    Angle direction;
};
/// The target is in the team's own coordinates, in which it attacks towards +x.
struct Move {
    Vec2 target;
};

/// The server takes one of these in a cycle.
using BodyCommand = std::variant<Turn, Dash, LegDash, Kick, Tackle, Catch, Move>;

struct TurnNeck {
    double moment = 0;
};
/// Both are added to the present focus point.
struct ChangeFocus {
    double distance = 0;
    double moment = 0;
};
struct PointTo {
    bool on = true;
    double distance = 0;
    Angle direction;  ///< From the face.
};
struct AttentionTo {
    int unum = 0;              ///< 0 turns attention off.
    std::string team = "our";  ///< `our`, `opp`, `l`, `r` or a team's name.
};
struct Ear {
    enum class Part : std::uint8_t { both, partial, complete };
    bool on = true;
    std::string team;  ///< As in AttentionTo; empty means both teams.
    Part part = Part::both;
};
struct CoachLanguage {
    int min_version = 0;
    int max_version = 0;
};
struct Init {
    std::string team;
    bool goalie = false;
    double version = 19;
};
struct Reconnect {
    std::string team;
    int unum = 0;
    bool goalie = false;  ///< Not sent: the server remembers it, but does not say so.
};

/// What a player sends in one datagram, such as `Commands{.body = Dash{100}, .turn_neck = TurnNeck{30}}`.
struct Commands {
    std::optional<Init> init;
    std::optional<Reconnect> reconnect;
    std::optional<BodyCommand> body;
    std::optional<TurnNeck> turn_neck;
    std::optional<ViewWidth> change_view;
    std::optional<ChangeFocus> change_focus;
    std::optional<std::string> say;
    std::optional<PointTo> point_to;
    std::optional<AttentionTo> attention_to;
    std::vector<Ear> ears;
    std::optional<CoachLanguage> coach_language;
    bool sense_body = false;  ///< Asks for an extra `sense_body`.
    bool score = false;       ///< Asks for the score.
    bool synch_see = false;
    bool gaussian_see = false;
    bool bye = false;
    bool done = false;  ///< Ends the cycle in synch_mode.
};

/// The characters that `say` can carry.
inline constexpr std::string_view speech_alphabet =
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ ().+-*/?<>_";

/// 1 to 15 letters, digits and `+-_`.
bool is_team_name(std::string_view name);

/// Appends the datagram's text, without its closing NUL, with every value brought within the server's limits.
/// Throws std::invalid_argument for speech or a team name that the server cannot take.
void append_text(std::string& out, const Commands& commands, const ServerParams& limits);
std::string to_text(const Commands& commands, const ServerParams& limits = {});

/// Adds a datagram's commands to `commands` as the server would: the first body command and the first turn_neck win,
/// and directions are clamped to 180 degrees, not wrapped. Powers and moments stay as they were written.
/// Returns false at the first malformed command, keeping those before it.
bool parse_commands(std::string_view datagram, Commands& commands);

}  // namespace soccer
