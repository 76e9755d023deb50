#include <rt/cli/commands.hpp>
#include <soccer/agent/agent.hpp>
#include <soccer/cli/commands.hpp>
#include <soccer/client/connection.hpp>
#include <soccer/main.hpp>
#include <soccer/match/match_model.hpp>
#include <soccer/pitch/registration.hpp>

namespace soccer {

devs::Registry standard_registry() {
    devs::Registry registry;
    add_agent_types(registry);
    registry.add<Connection>("connection", "Joins an agent to a server, and notices when the server has gone");
    registry.add<InitOnce>("init", "Sends an agent's init as the run starts");
    pitch::register_pitch(registry);
    match::register_match(registry);
    return registry;
}

int main(int argc, const char* const* argv, const devs::Registry& registry) {
    rt::cli::Program program{"rtdevs-soccer", "Runs RoboCup 2D soccer agents that are DEVS models"};
    add_team_command(program, registry);
    add_match_command(program, registry);
    add_series_command(program, registry);
    add_replay_command(program, registry);
    rt::cli::add_graph(program, registry);
    return program.run(argc, argv);
}

}  // namespace soccer
