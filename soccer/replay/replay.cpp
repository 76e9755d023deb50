#include <devs/json_text.hpp>
#include <devs/root_coordinator.hpp>
#include <soccer/agent/agent.hpp>
#include <soccer/protocol/number_text.hpp>
#include <soccer/replay/replay.hpp>

#include <algorithm>
#include <utility>

namespace soccer {
namespace {

void append_json_place(std::string& line, Vec2 place) {
    constexpr int decimals = 4;
    append_number(line += "{\"x\":", place.x, decimals);
    append_number(line += ",\"y\":", place.y, decimals);
}

}  // namespace

std::string to_json_line(const ReplayedCycle& cycle) {
    std::string line = "{\"cycle\":" + std::to_string(cycle.cycle) + ",\"self\":";
    if (cycle.self.known) {
        append_json_place(line, mirrored_for(cycle.status.side, cycle.self.position));
        append_number(line += ",\"body\":", mirrored_for(cycle.status.side, cycle.self.body).degrees());
    }
    line += cycle.self.known ? "},\"ball\":" : "null,\"ball\":";
    if (cycle.ball.known) append_json_place(line, mirrored_for(cycle.status.side, cycle.ball.position));
    line += cycle.ball.known ? "},\"commands\":" : "null,\"commands\":";
    devs::append_json_string(line, cycle.commands);
    return line += '}';
}

AgentInput agent_input(const devs::Model& agent, const CaptureLine& line) {
    if (line.from_server) return {agent.find_port(devs::Direction::input, "in"), devs::Value::of(line.datagram)};
    Commands commands;
    parse_commands(line.datagram, commands);  // like the server, it keeps what comes before a mistake
    return {agent.find_port(devs::Direction::input, "Recorded"), devs::Value::of(std::move(commands))};
}

Traffic replay_capture(const devs::LoadedModel& agent, std::span<const CaptureLine> capture,
                       const std::function<void(const ReplayedCycle&)>& on_cycle, const devs::Options& options) {
    check_agent(agent);
    devs::RootCoordinator root{*agent.model, options};
    const auto output = [&](std::string_view name) -> devs::Port& {
        return *agent.model->find_port(devs::Direction::output, name);
    };
    const auto keep = [&]<class T>(std::string_view name, T& place) {
        root.on_output_slot(output(name), [&place](devs::Slot message) { place = message.as<T>(); });
    };

    ReplayedCycle now;
    GameStatus status;
    Traffic traffic;
    bool begun = false;
    keep("PlayerPosition", now.self);
    keep("BallPosition", now.ball);
    keep("TeamPosition", now.teammates);
    keep("OpponentPosition", now.opponents);
    keep("Traffic", traffic);
    keep("GameStatus", status);
    root.on_output_slot(output("out"), [&](devs::Slot datagram) { now.commands += datagram.as<std::string>(); });
    root.on_output_slot(output("SenseBody"), [&](devs::Slot body) {
        if (std::exchange(begun, true)) on_cycle(now);
        now.cycle = body.as<SenseBody>().cycle;
        now.time = body.as<SenseBody>().time;
        now.status = status;
        now.commands.clear();
    });

    devs::Port& recorded = *agent.model->find_port(devs::Direction::input, "Recorded");
    root.inject_value(recorded, devs::Value::of(Commands{}));  // so that the agent's own never count
    for (const CaptureLine& line : capture) {
        // Each line is dealt with before the next comes, even one of the same microsecond.
        root.run_until(std::max(root.now(), devs::Time{line.time}));
        AgentInput input = agent_input(*agent.model, line);
        root.inject_value(*input.port, std::move(input.message));
    }
    constexpr std::chrono::seconds past_every_deadline{120};
    root.run_until(root.now() + past_every_deadline);
    if (begun) on_cycle(now);
    return traffic;
}

}  // namespace soccer
