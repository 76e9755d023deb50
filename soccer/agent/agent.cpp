#include <devs/error.hpp>
#include <soccer/agent/agent.hpp>
#include <soccer/agent/commander.hpp>
#include <soccer/agent/message_codecs.hpp>
#include <soccer/agent/planner.hpp>
#include <soccer/agent/position_components.hpp>
#include <soccer/agent/receiver.hpp>
#include <soccer/agent/sender.hpp>
#include <soccer/agent/simple_planner.hpp>
#include <soccer/tactics/team_planner.hpp>
#include <soccer/world/ball_tracker.hpp>
#include <soccer/world/localiser.hpp>
#include <soccer/world/player_tracker.hpp>

#include <fmt/format.h>

namespace soccer {

std::string_view default_agent_text();
std::string_view simple_agent_text();

namespace {

std::unique_ptr<devs::Model> make_locator(devs::Params& /*params*/) {
    return std::make_unique<Locator>(
        [localiser = Localiser{}](const Percept& in) mutable { return localiser.update(in.see, in.game); }, quick_work);
}

std::unique_ptr<devs::Model> make_team_planner(devs::Params& params, const devs::CarriedForms& /*forms*/) {
    TeamPlanner planner{params.has("formation") ? tactics::Formation{params.child("formation")} : tactics::Formation{}};
    return std::make_unique<Planner>(
        [planner = std::move(planner)](const Situation& now) mutable { return planner.plan(now); });
}

std::unique_ptr<devs::Model> make_ball_tracker(devs::Params& /*params*/) {
    return std::make_unique<Tracker<BallPosition>>(
        [tracker = BallTracker{}](const PlacedPercept& in) mutable {
            return tracker.update(in.see, in.self, in.heard, in.game);
        },
        quick_work);
}

template <class Position, Team team>
std::unique_ptr<devs::Model> make_player_tracker(devs::Params& /*params*/) {
    return std::make_unique<Tracker<Position>>(
        [tracker = PlayerTracker{team}](const PlacedPercept& in) mutable {
            return Position{tracker.update(in.see, in.self, in.last_ball, in.heard, in.game)};
        },
        quick_work);
}

template <class T>
void require_agent_port(const devs::LoadedModel& agent, devs::Direction direction, std::string_view name) {
    const devs::Port* port = agent.model->find_port(direction, name);
    if (port && port->type() == devs::message_type<T>) return;
    throw devs::ModelError{fmt::format("{}: an agent needs the {} \"{}\", carrying {}, as {} has it", agent.file.name(),
                                       direction == devs::Direction::input ? "input" : "output", name,
                                       agent.file.registry().name_of(devs::message_type<T>), default_agent)};
}

}  // namespace

void add_agent_types(devs::Registry& registry) {
    add_agent_messages(registry);
    registry.add<Receiver>("receiver", "Parses the server's datagrams and marks each new cycle");
    registry.add("player_position", make_locator, "Finds the player from landmarks, lines and odometry");
    registry.add("ball_position", make_ball_tracker, "Follows the ball");
    registry.add("team_position", make_player_tracker<TeamPosition, Team::ours>, "Follows the teammates");
    registry.add("opponent_position", make_player_tracker<OpponentPosition, Team::theirs>, "Follows the opponents");
    registry.add(
        "simple_planner", [](devs::Params& /*params*/) { return std::make_unique<Planner>(&plan_simply); },
        "Attacks, defends, goes to the ball or shoots");
    registry.add_type({.name = "team_planner",
                       .description = "Passes, dribbles, shoots, marks and keeps goal, in a formation",
                       .make = make_team_planner,
                       .file_parameters = {"formation"}});
    registry.embed("formations/4-3-3.json", std::string{tactics::default_formation_text()});
    registry.add<Commander>("commander", "Turns the strategy into one body command a cycle");
    registry.add<Sender>("sender", "Writes commands as datagram text");
    registry.embed(default_agent, std::string{default_agent_text()});
    registry.embed(simple_agent, std::string{simple_agent_text()});
}

void check_team_name(std::string_view name) {
    if (is_team_name(name)) return;
    throw devs::ModelError{fmt::format("\"{}\" is not a team name: use 1 to 15 letters, digits and +-_", name)};
}

void check_agent(const devs::LoadedModel& agent) {
    require_agent_port<std::string>(agent, devs::Direction::input, "in");
    require_agent_port<Commands>(agent, devs::Direction::input, "SendCommand");
    require_agent_port<Commands>(agent, devs::Direction::input, "Recorded");
    require_agent_port<std::string>(agent, devs::Direction::output, "out");
    require_agent_port<GameStatus>(agent, devs::Direction::output, "GameStatus");
    require_agent_port<ServerSetting>(agent, devs::Direction::output, "ServerSetting");
    require_agent_port<SenseBody>(agent, devs::Direction::output, "SenseBody");
    require_agent_port<Reply>(agent, devs::Direction::output, "Reply");
    require_agent_port<Traffic>(agent, devs::Direction::output, "Traffic");
    require_agent_port<PlayerPosition>(agent, devs::Direction::output, "PlayerPosition");
    require_agent_port<BallPosition>(agent, devs::Direction::output, "BallPosition");
    require_agent_port<TeamPosition>(agent, devs::Direction::output, "TeamPosition");
    require_agent_port<OpponentPosition>(agent, devs::Direction::output, "OpponentPosition");
    require_agent_port<Strategy>(agent, devs::Direction::output, "Strategy");
}

}  // namespace soccer
