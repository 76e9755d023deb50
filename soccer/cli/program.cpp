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
    add_connection_types(registry);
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
    const devs::Registry with_sections = rt::cli::with_sections(registry);
    rt::cli::add_check(program, with_sections);
    rt::cli::add_graph(program, with_sections);
    rt::cli::add_types(program, with_sections);
    rt::cli::add_view(program);
    return program.run(argc, argv);
}

}  // namespace soccer
