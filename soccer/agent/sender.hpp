#pragma once

#include <rt/activity_model.hpp>
#include <soccer/protocol/commands.hpp>
#include <soccer/world/game.hpp>

#include <string>
#include <vector>

namespace soccer {

/// Commands on their way out. The Sender's activity adds the text.
struct Dispatch {
    std::vector<Commands> commands;
    ServerSetting limits;
    std::vector<std::string> datagrams;
};

/// Writes each Commands message as one datagram, within the server's limits.
class Sender final : public rt::ActivityModel<Dispatch, Dispatch> {
public:
    rt::Queued<Commands> send_command{*this, "SendCommand"};
    rt::Latest<ServerSetting> server_setting{*this, "ServerSetting"};
    devs::Out<std::string> out{*this, "out"};
    devs::Out<Commands> sent{*this, "Sent"};

    Sender();

private:
    std::optional<Dispatch> activate() override;
    void send(Dispatch& dispatch) const override;
};

}  // namespace soccer
