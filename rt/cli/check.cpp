#include <rt/cli/commands.hpp>
#include <rt/cli/run_files.hpp>
#include <rt/stream/background_writer.hpp>

#include <fmt/format.h>

#include <iostream>
#include <sstream>

namespace rt::cli {
namespace {

struct CheckArguments {
    std::string model;
    std::vector<std::string> overrides;
    std::optional<std::string> write;
};

std::size_t count_atomic_models(const devs::Model& model) {
    if (!model.as_coupled()) return 1;
    std::size_t count = 0;
    for (const devs::Model* component : model.as_coupled()->components()) count += count_atomic_models(*component);
    return count;
}

void write_model_file(const devs::ModelFile& file, const std::string& path) {
    refuse_to_overwrite("--write", path, file.sources());
    std::ostringstream text;
    file.write(text);
    BackgroundWriter out{{path, '"' + path + '"'}, WhenFull::wait};
    out.text() = std::move(text).str();
    out.close();
}

void check_model(const CheckArguments& arguments, const devs::Registry& registry) {
    const devs::LoadedModel loaded = devs::load_model(arguments.model, registry, arguments.overrides);
    if (arguments.write == "-") return loaded.file.write(std::cout);
    if (arguments.write) write_model_file(loaded.file, *arguments.write);
    fmt::print("{} is valid: {}, {}, {}\n", arguments.model,
               counted(count_atomic_models(*loaded.model), "atomic model"),
               counted(loaded.model->ports(devs::Direction::input).size(), "input"),
               counted(loaded.model->ports(devs::Direction::output).size(), "output"));
}

}  // namespace

void add_check(Program& program, const devs::Registry& registry) {
    Command& command = program.command("check", "Loads a model file and reports all of its mistakes");
    auto& arguments = command.keep<CheckArguments>();
    command.argument("MODEL", arguments.model, "The model file");
    add_set_option(command, arguments.overrides);
    command.option("--write", "FILE", arguments.write,
                   "Writes the model as it was loaded, as one file that needs no other; - is standard output");
    command.action([&arguments, &registry] { check_model(arguments, registry); });
}

void add_schema(Program& program) {
    program.command("schema", "Prints the JSON Schema of model files, for an editor").action([] {
        std::cout << devs::model_schema();
    });
}

}  // namespace rt::cli
