#pragma once

#include <devs/root_coordinator.hpp>
#include <soccer/agent/agent.hpp>
#include <soccer/client/connection.hpp>
#include <soccer/client/team_model.hpp>
#include <soccer/main.hpp>

#include <utility>

#include "server_text.hpp"

namespace soccer {

/// Plays the server's part, in virtual time, for a team of one.
class VirtualServer {
public:
    struct Datagram {
        devs::Duration after;  ///< The start of the wait.
        std::string text;
    };
    inline static const server_text::Eye eye{{-20, 25}, {}};

    explicit VirtualServer(const std::vector<std::string>& overrides = {})
        : team_{load_team(default_agent, 1, standard_registry(), overrides)}, root_{*team_.model} {
        root_.on_output([this](const devs::Port& port, devs::Slot message) {
            if (port.name() == "out1") received_.push_back({root_.now() - wait_start_, message.as<std::string>()});
            if (port.name() == "Parting1") parting = message.as<Parting>();
        });
    }

    void send(std::string datagram) { inject("in1", devs::Value::of(std::move(datagram))); }
    /// The network's word that nothing listens.
    void refuse() { inject("link1", devs::Value::of(false)); }
    void welcome(std::string_view mode = "play_on") {
        wait({});
        send(fmt::format("(init l 7 {})", mode));
    }
    /// What the player has sent by the end of this time.
    std::vector<Datagram> wait(devs::Duration time) {
        wait_start_ = root_.now();
        root_.run_until(wait_start_ + time);
        return std::exchange(received_, {});
    }

    std::optional<Parting> parting;

private:
    void inject(std::string_view port, devs::Value message) {
        root_.inject_value(*team_.model->find_port(devs::Direction::input, port), std::move(message));
        root_.step();
    }

    devs::LoadedModel team_;
    devs::RootCoordinator root_;
    devs::Time wait_start_;
    std::vector<Datagram> received_;
};

}  // namespace soccer
