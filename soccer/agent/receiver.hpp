#pragma once

#include <devs/params.hpp>
#include <rt/activity_model.hpp>
#include <soccer/world/inbox.hpp>

#include <string>
#include <vector>

namespace soccer {

/// What the Receiver's activity is given.
struct Post {
    devs::Time time;
    std::vector<Commands> sent;
    std::vector<std::string> datagrams;
};

/// Parses the server's datagrams, and marks each new cycle. See `Inbox` for the rules.
class Receiver final : public rt::ActivityModel<Post, News> {
public:
    rt::Queued<std::string> in{*this, "in"};
    /// What went to the server, which is the player's odometry.
    rt::Queued<Commands> sent{*this, "Sent"};
    /// In a replay, what the recorded player sent. From the first of these on, `Sent` is ignored.
    rt::Queued<Commands> recorded{*this, "Recorded"};

    devs::Out<See> see{*this, "See"};
    devs::Out<Hear> hear{*this, "Hear"};
    devs::Out<SenseBody> sense_body{*this, "SenseBody"};
    devs::Out<GameStatus> game_status{*this, "GameStatus"};
    devs::Out<ServerSetting> server_setting{*this, "ServerSetting"};
    devs::Out<PlayerSetting> player_setting{*this, "PlayerSetting"};
    devs::Out<NewRound> new_round{*this, "NewRound"};
    devs::Out<FullState> full_state{*this, "FullState"};
    devs::Out<Reply> reply{*this, "Reply"};
    devs::Out<Traffic> traffic{*this, "Traffic"};
    devs::Out<Think> think{*this, "Think"};

    explicit Receiver(devs::Params& params);

private:
    std::optional<Post> activate() override;
    void finished(const News& news) override;
    void send(News& news) const override;

    bool replaying_ = false;
};

/// Reads a parameter that is a share of a server cycle, from 0 to 1.
double share_of_cycle(const devs::Params& params, std::string_view name, double fallback);

}  // namespace soccer
