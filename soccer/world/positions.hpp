#pragma once

#include <soccer/geometry/field.hpp>
#include <soccer/geometry/vec2.hpp>
#include <soccer/protocol/bounded_list.hpp>

#include <optional>

/// What the four position components believe. Everything here is in the team's own coordinates, in which it attacks
/// towards +x; mirrored_for() gives the server's. Errors are estimated root-mean-square distances in metres, and ages
/// are cycles.
namespace soccer {

struct PlayerPosition {
    int cycle = -1;
    bool sighted = false;  ///< With `cycle`, names the See that it answers. The component fills in both.
    bool known = false;    ///< False until the first landmarks are seen.
    Vec2 position;
    Vec2 velocity;
    Angle body;
    Angle neck;  ///< From the body.
    double error = 0;
    double face_error = 0;  ///< In degrees. It is large between a turn and the next sighting.
    int age = 0;            ///< Since landmarks were last seen.

    Angle face() const { return body + neck; }
    /// The direction of a point as kick, dash, turn and catch want it.
    Angle bearing(Vec2 point) const { return (point - position).direction() - body; }
};

struct BallPosition {
    int cycle = -1;
    /// False until it is first seen, and once it is missing from where it should be; `position` is then the last guess.
    bool known = false;
    Vec2 position;  ///< Rolled forward to this cycle.
    Vec2 velocity;
    double error = 0;           ///< If nobody has kicked it unseen.
    double velocity_error = 0;  ///< Likewise.
    int age = 0;                ///< Since it was seen, felt or heard of; 0 is this cycle.
};

struct TrackedPlayer {
    int unum = 0;  ///< 0 while unknown.
    bool goalie = false;
    Vec2 position;  ///< Carried on from where it was last seen, by its run and the movement of the ball.
    Vec2 velocity;
    std::optional<Angle> body;  ///< As last seen; see body_age.
    double error = 0;           ///< Of the position when it was last seen.
    int age = 0;                ///< Since it was seen or heard of; 0 is this cycle.
    int body_age = 0;           ///< Since its body direction and velocity were read.
    bool tackling = false;      ///< Seen tackling, and probably still frozen.
    bool kicked = false;        ///< Seen in this cycle to have kicked in the last.
};

/// The players of one team whose whereabouts are known, in no particular order, without the observer.
struct TrackedTeam {
    int cycle = -1;
    BoundedList<TrackedPlayer, field::team_size> players;

    const TrackedPlayer* begin() const { return players.begin(); }
    const TrackedPlayer* end() const { return players.end(); }
    /// Null if that shirt number is not being tracked.
    const TrackedPlayer* find(int unum) const {
        for (const TrackedPlayer& player : players) {
            if (player.unum == unum) return &player;
        }
        return nullptr;
    }
    /// Null if no goalie is being tracked.
    const TrackedPlayer* goalie() const {
        for (const TrackedPlayer& player : players) {
            if (player.goalie) return &player;
        }
        return nullptr;
    }
};

struct TeamPosition : TrackedTeam {};
struct OpponentPosition : TrackedTeam {};

}  // namespace soccer
