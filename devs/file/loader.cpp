// Loading has three passes: `expand` reads the files into a blueprint; the components are made and wired, which
// gives every port its type; and the model is assembled.

#include <devs/file/builder.hpp>
#include <devs/file/built_in.hpp>
#include <devs/file/expansion.hpp>
#include <devs/file/wiring.hpp>
#include <devs/model_file.hpp>

#include <fmt/format.h>

namespace devs {
namespace detail {
namespace {

class Loader {
public:
    Loader(const std::string& name, const Registry& registry)
        : blueprint_{std::make_shared<Blueprint>(name, registry)} {}

    Includes& includes() { return includes_; }

    LoadedModel load(SourceFile& top, const std::vector<std::string>& overrides) {
        expand(top, parse_overrides(overrides, blueprint_->document, problems_), includes_, *blueprint_, problems_);
        made_.resize(blueprint_->part_count);
        make_and_wire(blueprint_->groups.front());
        for (Group& group : blueprint_->groups) settle_types(group);
        auto model = Builder::assemble(blueprint_->top(), [&](const Group&, const Part& part) {
            complete_ = complete_ && made_[part.serial].model;
            return std::move(made_[part.serial].model);
        });
        check_sections(*model);
        problems_.throw_if_any();
        return {ModelFile{blueprint_}, std::move(model)};
    }

private:
    struct FirstInstance {
        std::unique_ptr<Model> model;
        std::array<std::optional<std::uint32_t>, std::tuple_size_v<CarriedForms>>
            open;  // The variables of its `CarriedForms`.
    };

    void make_and_wire(Group& group) {
        group.own_types.resize(group.terminals.size());
        for (Terminal& own : group.terminals) own.variable = types_.add(nullptr);
        for (std::uint32_t index = 0; index < group.parts.size(); ++index) {
            if (problems_.full()) problems_.throw_if_any();
            Part& part = group.parts[index];
            part.first_terminal = static_cast<std::uint32_t>(group.terminals.size());
            if (part.group) {
                make_and_wire(*part.group);
                for (Terminal port : std::span{part.group->terminals}.first(part.group->own_types.size())) {
                    port.part = index;
                    group.terminals.push_back(port);
                }
            } else if (part.type) {
                make_first(group, index);
            }
            part.terminal_count = static_cast<std::uint32_t>(group.terminals.size()) - part.first_terminal;
        }
        wire(group, *blueprint_, types_, substitution_, problems_);
        group.scope.reset();
    }

    // A generic type is made for JSON first, as its parameters may decide which ports it has.
    void make_first(Group& group, std::uint32_t index) {
        Part& part = group.parts[index];
        FirstInstance& first = made_[part.serial];
        part.carried = all_json_;
        first.model = builder_.make(group, part);
        if (!first.model) {
            part.type = nullptr;
            return;
        }
        const std::vector<Port*> ports = first.model->ports();
        // The limit on components already bounds those with a few ports each.
        constexpr std::size_t few = 16;
        if (ports.size() > few) blueprint_->count_couplings(ports.size(), part.name, problems_);
        for (const Port* port : ports) {
            const std::optional<std::size_t> open = part.type->open_port ? part.type->open_port(*port) : std::nullopt;
            std::optional<std::uint32_t> fixed;
            std::optional<std::uint32_t>& variable = open ? first.open.at(*open) : fixed;
            if (!variable) variable = types_.add(open ? nullptr : &port->type());
            group.terminals.push_back(
                {*blueprint_->port_names.insert(port->name()).first, index, *variable, port->direction()});
        }
    }

    const MessageType& settled_type(std::uint32_t variable) {
        const MessageType* type = types_.type_of(variable);
        return type ? *type : json_message_type();
    }

    void settle_types(Group& group) {
        for (std::size_t index = 0; index < group.own_types.size(); ++index) {
            group.own_types[index] = &settled_type(group.terminals[index].variable);
        }
        for (Part& part : group.parts) {
            if (part.type && part.type->open_port) remake_generic(group, part);
        }
    }

    void remake_generic(const Group& group, Part& part) {
        FirstInstance& first = made_[part.serial];
        std::optional<CarriedForms> carried;
        for (std::size_t index = 0; index < first.open.size(); ++index) {
            const std::optional<std::uint32_t> variable = first.open.at(index);
            const MessageType* type = variable ? types_.type_of(*variable) : nullptr;
            if (!type || *type == json_message_type()) continue;
            if (!carried) carried = *all_json_;
            if ((carried->at(index) = blueprint_->registry.shared_form(*type))) continue;
            first.model.reset();
            return problems_.add(
                part.name, fmt::format("a {} cannot carry {}, as that type is not registered: use Registry::message",
                                       part.type->name, type->name()));
        }
        if (!carried) return;
        part.carried = &*blueprint_->carried.insert(*carried).first;
        first.model = builder_.make(group, part);
    }

    void check_sections(Coupled& model) {
        const Registry& registry = blueprint_->registry;
        for (const auto& section : registry.sections()) {
            const Node* value = blueprint_->section(section.first);
            if (!value) continue;
            builder_.read(*value, section.first + '.', *value,
                          [&](Params& params) { section.second(params, model, registry, complete_); });
        }
    }

    const CarriedForms* carry_json() {
        const auto json = blueprint_->registry.shared_form(json_message_type());
        return &*blueprint_->carried.insert(CarriedForms{json, json}).first;
    }

    std::shared_ptr<Blueprint> blueprint_;
    Problems problems_{blueprint_->document};
    Includes includes_{blueprint_->registry, blueprint_->document, problems_};
    Substitution substitution_{blueprint_->document, problems_};
    Builder builder_{blueprint_, &problems_};
    TypeInference types_;
    const CarriedForms* all_json_ = carry_json();
    std::vector<FirstInstance> made_;  // By the parts' serial numbers.
    bool complete_ = true;
};

}  // namespace
}  // namespace detail

LoadedModel load_model(const std::string& path, const Registry& registry, const std::vector<std::string>& overrides) {
    detail::Loader loader{path, registry};
    return loader.load(loader.includes().top_file(path), overrides);
}

LoadedModel load_model_text(std::string text, const Registry& registry, const std::vector<std::string>& overrides,
                            const std::string& name) {
    detail::Loader loader{name, registry};
    return loader.load(loader.includes().top_text(name, std::move(text)), overrides);
}

}  // namespace devs
