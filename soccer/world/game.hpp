#pragma once

#include <soccer/geometry/field.hpp>
#include <soccer/protocol/params.hpp>
#include <soccer/protocol/play_mode.hpp>

#include <array>
#include <memory>
#include <string>
#include <vector>

namespace soccer {

/// Who the player is and how the match stands. The Receiver sends it whenever it changes.
struct GameStatus {
    std::string team;
    Side side = Side::left;
    int unum = 0;  ///< 0 until the server has answered.
    bool goalie = false;
    PlayMode mode;
    PlayMode previous_mode;
    int mode_since = 0;  ///< The first cycle of this mode.
    /// The side whose goalie holds the ball, during the free kick that follows a catch.
    std::optional<Side> ball_held_by;
    int our_score = 0;
    int their_score = 0;

    /// The mode is `kind` and names our side. For an offence that means that we committed it.
    bool is_ours(Mode kind) const { return mode == PlayMode{kind, side}; }
    bool is_theirs(Mode kind) const { return mode == PlayMode{kind, opposite(side)}; }
    bool our_restart() const { return mode.is_restart() && mode.side == side; }
    bool their_restart() const { return mode.is_restart() && mode.side != side; }
};

/// A large value that seldom changes, and is shared instead of copied. It is never null.
template <class T>
class Shared {
public:
    Shared() : value_{defaults()} {}
    explicit Shared(T value) : value_{std::make_shared<const T>(std::move(value))} {}

    const T& operator*() const { return *value_; }
    const T* operator->() const { return value_.get(); }

private:
    static const std::shared_ptr<const T>& defaults() {
        static const auto value = std::make_shared<const T>();
        return value;
    }

    std::shared_ptr<const T> value_;
};

/// The player types of this match, and who has which.
struct Roster {
    PlayerParams params;
    std::vector<PlayerType> types{PlayerType{}};       ///< By id.
    std::array<int, field::team_size + 1> type_ids{};  ///< Of our players, by shirt number.

    /// An unknown shirt number (0) or type gives the default type.
    const PlayerType& type_of(int unum) const {
        const auto id = static_cast<std::size_t>(type_ids.at(static_cast<std::size_t>(unum)));
        return types[id < types.size() ? id : 0];
    }
};

using ServerSetting = Shared<ServerParams>;
using PlayerSetting = Shared<Roster>;

/// What holds for many cycles: the state of the match, its rules and its physics.
struct Game {
    GameStatus status;
    ServerSetting server;
    PlayerSetting roster;

    const PlayerType& own_type() const { return roster->type_of(status.unum); }
    /// The server keeps opponents' types secret, so they count as the default type.
    const PlayerType& opponent_type() const { return roster->type_of(0); }
};

}  // namespace soccer
