#pragma once

#include <soccer/geometry/field.hpp>
#include <soccer/geometry/side.hpp>
#include <soccer/physics/motion.hpp>
#include <soccer/physics/stamina.hpp>
#include <soccer/pitch/conditions.hpp>
#include <soccer/protocol/play_mode.hpp>
#include <soccer/protocol/sense_body.hpp>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace soccer::pitch {

/// A place on the pitch's roll: the left team's numbers 1 to 11, then the right team's.
using Slot = std::size_t;
inline constexpr Slot slot_count = 2 * field::team_size;

constexpr Slot slot_of(Side side, int unum) { return static_cast<Slot>(side) * field::team_size + unum - 1; }
constexpr Side side_of(Slot slot) { return slot < field::team_size ? Side::left : Side::right; }
constexpr int unum_of(Slot slot) { return static_cast<int>(slot % field::team_size) + 1; }
/// `l1` to `r11`.
std::string slot_name(Slot slot);

template <class T>
struct BySide {
    T left{};
    T right{};

    constexpr T& operator[](Side side) { return side == Side::left ? left : right; }
    constexpr const T& operator[](Side side) const { return side == Side::left ? left : right; }
    friend constexpr bool operator==(const BySide&, const BySide&) = default;
};

struct Ball : physics::Motion {
    Vec2 acceleration;
};

/// What a player did and met in the latest cycle.
struct Doings {
    bool kicked = false;
    bool tried_catch = false;
    bool missed = false;  ///< The kick or the catch.
    bool hit_ball = false;
    bool hit_player = false;
    bool hit_post = false;
};

struct Hearing {
    bool complete = true;
    bool partial = false;
};

struct Player : physics::Motion {
    Slot slot = 0;
    bool present = false;
    bool goalie = false;
    const PlayerType* type = nullptr;  ///< One of the scene's conditions.

    Angle body;
    Angle neck;  ///< From the body.
    physics::Stamina stamina;

    // What this cycle's command will do when everything moves.
    Vec2 acceleration;
    Angle turn;
    double stamina_spent = 0;

    ViewWidth view = ViewWidth::normal;
    bool gaussian_sight = false;
    double focus_distance = 0;
    Angle focus_direction;  ///< From the face.
    BySide<Hearing> ears;
    std::optional<Slot> attention;
    std::optional<std::string> speech;
    Vec2 pointing_at;

    // Cycles left of each.
    int tackling = 0;
    int fouled = 0;
    int catch_ban = 0;
    int pointing = 0;
    int arm_locked = 0;
    int running = 0;  ///< Above 0 in the cycle of a dash and the next.

    int moves_since_catch = 0;
    Doings doings;
    CommandCounts counts;

    Side side() const { return side_of(slot); }
    int unum() const { return unum_of(slot); }
    Angle face() const { return body + neck; }
};

/// Something between a player and the ball that the referee must judge.
struct Touch {
    enum class Kind : std::uint8_t { kick, tackle, foul_tackle, miss, bump, hold, parry };

    Kind kind = Kind::kick;
    Slot player = 0;
    double force = 0;  ///< The acceleration that it gave the ball.
};

/// Something that a player's command asks the pitch to say.
struct Answer {
    enum class Kind : std::uint8_t { text, init, reconnect, score, sense_body };

    Slot player = 0;
    Kind kind = Kind::text;
    std::string text;
};

/// The whole truth of a match at one moment, in the server's coordinates. The physics, the referee and the sensors
/// pass it from one to the next.
struct Scene {
    Scene() = default;
    /// Before anyone has joined.
    explicit Scene(Conditions match_conditions);

    const ServerParams& server() const { return conditions->server; }
    bool can_kick(const Player& player) const;

    std::shared_ptr<const Conditions> conditions;
    int length = 0;  ///< Of both halves together.
    int time = 0;    ///< Game time, which stands still in stoppages.
    PlayMode mode;
    BySide<std::string> teams;
    BySide<int> score;
    Ball ball;
    std::array<Player, slot_count> players;
    std::optional<Slot> holder;        ///< The goalie who has caught the ball.
    std::optional<Side> last_touched;  ///< In open play.

    // Of the latest cycle.
    std::vector<Touch> touches;  ///< Not yet judged.
    std::vector<RefereeCall> calls;
    std::vector<Answer> answers;
};

/// Where a player stands while it is not in the match.
constexpr Vec2 bench_place(Slot slot) {
    constexpr double spacing = 3;
    return {(side_of(slot) == Side::left ? -spacing : spacing) * unum_of(slot), -field::half_width - spacing};
}

}  // namespace soccer::pitch
