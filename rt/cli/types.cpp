#include <devs/error.hpp>
#include <devs/file/problems.hpp>
#include <rt/cli/commands.hpp>

#include <fmt/format.h>

namespace rt::cli {
namespace {

void print_type(const devs::TypeInfo& type) {
    const auto row = [](std::string_view role, std::string_view name, std::string_view detail) {
        fmt::print("  {:<9} {:<20} {}\n", role, name, detail);
    };
    fmt::print("{}{}{}\n", type.name, type.description.empty() ? "" : ": ", type.description);
    for (const devs::PortInfo& port : type.ports) {
        const bool is_activity = std::count(type.activities.begin(), type.activities.end(), port.name) != 0;
        if (!is_activity) row(port.direction == devs::Direction::input ? "input" : "output", port.name, port.type);
    }
    for (const std::string& activity : type.activities) fmt::print("  activity  {}\n", activity);
    for (const devs::ParameterInfo& parameter : type.parameters) {
        const std::string fallback = parameter.fallback.empty() ? "optional" : "default " + parameter.fallback;
        row("parameter", parameter.name, parameter.kind + ", " + (parameter.required ? "required" : fallback));
    }
    if (!type.failure.empty()) fmt::print("  its ports depend on its parameters ({})\n", type.failure);
}

std::string_view codec_directions(bool writes, bool reads) {
    return writes && reads ? "both ways" : writes ? "out only" : reads ? "in only" : "none";
}

void print_all_types(const devs::Registry& registry) {
    for (const auto& entry : registry.types()) {
        print_type(registry.describe(entry.second));
        fmt::print("\n");
    }
    const auto row = [](std::string_view name, std::string_view json, std::string_view bytes) {
        fmt::print("{:<32} {:<12} {}\n", name, json, bytes);
    };
    row("Message type", "JSON codec", "Byte codec");
    for (const devs::MessageForm* form : registry.forms()) {
        row(form->name, codec_directions(form->to_json != nullptr, form->from_json != nullptr),
            codec_directions(form->append_bytes != nullptr, form->from_bytes != nullptr));
    }
}

const devs::ComponentType& type_named(const std::string& name, const devs::Registry& registry) {
    if (const auto found = registry.types().find(name); found != registry.types().end()) return found->second;
    std::vector<std::string_view> names;
    for (const auto& entry : registry.types()) names.emplace_back(entry.first);
    throw devs::ModelError{
        fmt::format("there is no type {}{}", devs::detail::quote(name), devs::detail::advice_on(name, names))};
}

}  // namespace

void add_types(Program& program, const devs::Registry& registry) {
    Command& command = program.command("types", "Lists the component types, with their ports and parameters");
    auto& name = command.keep<std::optional<std::string>>();
    command.argument("TYPE", name, "Lists only this one").require(false);
    command.action([&name, &registry] {
        name ? print_type(registry.describe(type_named(*name, registry))) : print_all_types(registry);
    });
}

}  // namespace rt::cli
