#include <devs/error.hpp>
#include <devs/graph/dot.hpp>
#include <devs/model_file.hpp>
#include <devs/trace/path_filter.hpp>
#include <rt/cli/commands.hpp>
#include <rt/cli/run_files.hpp>

#include <fmt/format.h>

namespace rt::cli {

void add_graph(Program& program, const devs::Registry& registry) {
    struct Arguments {
        std::string model;
        std::vector<std::string> overrides;
        std::optional<std::string> part;
        std::optional<std::uint32_t> depth;
        bool unfold = false;
    };
    Command& command = program.command("graph", "Prints a model's components, ports and couplings as Graphviz DOT");
    auto& arguments = command.keep<Arguments>();
    command.argument("MODEL", arguments.model, "The model file");
    add_set_option(command, arguments.overrides);
    command.option("--only", "PATH", arguments.part, "Draws only this component");
    command.option("--depth", "N", arguments.depth, "Opens only N levels of coupled components");
    command.flag("--unfold", arguments.unfold, "Draws every member of an array");
    command.action([&] {
        const devs::LoadedModel loaded = devs::load_model(arguments.model, registry, arguments.overrides);
        const devs::Model* drawn = arguments.part ? loaded.model->find(*arguments.part) : loaded.model.get();
        if (!drawn) {
            throw devs::ModelError{fmt::format("{} has no component \"{}\"{}", arguments.model, *arguments.part,
                                               devs::advice_on_path(*loaded.model, *arguments.part))};
        }
        devs::GraphOptions options{.fold_arrays = !arguments.unfold,
                                   .type_of = [&](const devs::Model& model) { return loaded.file.type_of(model); }};
        if (arguments.depth) options.depth = *arguments.depth;
        fmt::print("{}", devs::to_dot(*drawn, options));
    });
}

}  // namespace rt::cli
