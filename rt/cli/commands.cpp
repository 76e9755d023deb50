#include <rt/cli/commands.hpp>
#include <rt/io/io_section.hpp>
#include <rt/main.hpp>
#include <rt/nodes/share.hpp>
#include <rt/realtime_section.hpp>

#include <filesystem>

namespace rt {

devs::Registry cli::with_sections(devs::Registry registry) {
    add_realtime_section(registry);
    add_io_section(registry);
    nodes::add_nodes_section(registry);
    return registry;
}

void cli::add_commands(Program& program, const devs::Registry& registry) {
    const devs::Registry& complete = program.keep<devs::Registry>() = with_sections(registry);
    add_run(program, complete);
    add_replay(program, complete);
    add_sweep(program, complete);
    add_check(program, complete);
    add_graph(program, complete);
    add_types(program, complete);
    add_view(program);
    add_schema(program);
}

int main(int argc, const char* const* argv, const devs::Registry& registry) {
    cli::Program program{argc > 0 ? std::filesystem::path{argv[0]}.filename().string() : "rtdevs",
                         "Runs DEVS models in virtual time and against the wall clock"};
    cli::add_commands(program, registry);
    return program.run(argc, argv);
}

}  // namespace rt
