#pragma once

#include <devs/model_file.hpp>
#include <devs/options.hpp>
#include <soccer/replay/capture.hpp>
#include <soccer/world/inbox.hpp>
#include <soccer/world/positions.hpp>

#include <functional>
#include <span>
#include <string>

namespace soccer {

/// What the agent believed and did in one cycle of a capture, once that cycle's messages were in.
struct ReplayedCycle {
    int cycle = 0;
    int time = 0;       ///< The game time.
    GameStatus status;  ///< As the cycle began.
    PlayerPosition self;
    BallPosition ball;
    TeamPosition teammates;
    OpponentPosition opponents;
    std::string commands;  ///< The agent's own, not the recorded ones.
};

/// One line of JSON, in the server's coordinates, without a newline.
std::string to_json_line(const ReplayedCycle& cycle);

struct AgentInput {
    devs::Port* port;
    devs::Value message;
};

/// The message that a line of a capture is to an agent which `check_agent` accepts.
AgentInput agent_input(const devs::Model& agent, const CaptureLine& line);

/// Feeds a capture to the agent in virtual time, and calls `on_cycle` for each `sense_body` that the agent accepts.
/// The recorded commands are its odometry, since they are what moved the player.
Traffic replay_capture(const devs::LoadedModel& agent, std::span<const CaptureLine> capture,
                       const std::function<void(const ReplayedCycle&)>& on_cycle, const devs::Options& options = {});

}  // namespace soccer
