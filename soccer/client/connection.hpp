#pragma once

#include <devs/atomic.hpp>
#include <devs/registry.hpp>
#include <soccer/protocol/server_messages.hpp>
#include <soccer/world/game.hpp>

#include <optional>
#include <string>

namespace soccer {

/// How a player's time on the server ended.
struct Parting {
    enum class Cause : std::uint8_t { match_over, server_gone, no_answer, refused };

    Cause cause = Cause::match_over;
    std::string refusal;  ///< The server's word for it.
};

/// Joins one agent to a server and watches over the link: it waits out a pause, and notices a server that has gone.
class Connection final : public devs::Atomic {
public:
    static constexpr devs::Duration default_wait = std::chrono::seconds{3};
    static constexpr devs::Duration default_patience = std::chrono::seconds{15};
    /// The one refusal that is waited out.
    static constexpr std::string_view refused_in_play = "cannot_reconnect_while_playon";

    /// The server numbers players as they arrive, so each waits until the one before has `joined`.
    devs::In<bool> go{*this, "go"};
    /// False when the network reports that nothing listens at the server's address.
    devs::In<bool> link{*this, "link"};
    devs::In<GameStatus> game_status{*this, "GameStatus"};
    devs::In<SenseBody> sense_body{*this, "SenseBody"};
    devs::In<Reply> reply{*this, "Reply"};
    devs::Out<Commands> send_command{*this, "SendCommand"};
    devs::Out<bool> joined{*this, "joined"};
    devs::Out<Parting> parting{*this, "Parting"};

    explicit Connection(devs::Params& params);

    void initialize() override;
    void external(devs::Duration elapsed) override;
    void output() const override;
    void internal() override;

private:
    enum class Phase : std::uint8_t { queueing, joining, greeting, playing, leaving, gone };

    void start_joining();
    void hear_answer();
    void leave(Parting how);
    bool out_of_time() const { return now() - last_sign_ >= (phase_ == Phase::joining ? wait_ : patience_); }

    Commands request_;  ///< `init` or `reconnect`.
    bool first_;
    devs::Duration wait_;
    devs::Duration patience_;
    Phase phase_ = Phase::queueing;
    bool may_ask_ = true;
    bool absent_ = false;   ///< Nothing listens at the address yet, so every request is lost.
    devs::Time last_sign_;  ///< Of life from the server, or else of the first request.
    Parting how_;
};

/// Sends `init` as the run starts, for a server that is part of the model and so needs no watching.
class InitOnce final : public devs::Atomic {
public:
    devs::Out<Commands> out{*this, "out"};

    explicit InitOnce(devs::Params& params);

    void output() const override { out.send({.init = init_}); }

private:
    Init init_;
};

void add_connection_types(devs::Registry& registry);

}  // namespace soccer
