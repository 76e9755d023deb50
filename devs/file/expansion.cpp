#include <devs/file/expansion.hpp>
#include <devs/file/expression.hpp>
#include <devs/file/shape.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace devs::detail {
namespace {

/// What a place in a file inherits from those around it.
struct Surroundings {
    SourceFile* file;
    std::shared_ptr<const Scope> scope;
    std::size_t depth;
};

class Expander {
public:
    Expander(Includes& includes, Blueprint& blueprint, Problems& problems)
        : includes_{includes}, blueprint_{blueprint}, document_{blueprint.document}, problems_{problems} {}

    void expand_top(SourceFile& file, const Overrides& overrides) {
        if (!file.root || !check_file_keys(*file.root, blueprint_.registry, problems_)) problems_.throw_if_any();
        classic_ = file.root.value().find("select") != nullptr;
        expand_file(blueprint_.groups.emplace_back(), file, no_members, overrides, 0);
    }

private:
    using Kind = Node::Kind;

    /// A key's value with its parameters put in; of kind `absent` if there is none, and nothing after a mistake.
    std::optional<Node> value_at(const Node& object, std::string_view key, Kind kind, const Scope& scope) {
        const Node* written = object.find(key);
        if (!written) return object.with(Kind::absent, nullptr, 0);
        const std::optional<Node> value = substitution_.apply(*written, scope);
        if (substitution_.exhausted()) problems_.throw_if_any();
        return value && (kind == Kind::number || expect_kind(*value, kind, key, problems_)) ? value : std::nullopt;
    }
    void refuse_past(std::size_t limit, std::size_t count, std::string_view what, const Node& place) {
        if (count <= limit) return;
        problems_.add(place, fmt::format("the model passes the limit of {} {}", limit, what));
        problems_.throw_if_any();
    }

    void expand_file(Group& group, SourceFile& file, const Node& arguments, const Overrides& overrides,
                     std::size_t depth) {
        file.open = true;
        chain_.push_back(&file);
        expand_group(group, file.root.value(), arguments, overrides, {&file, no_names_, depth});
        chain_.pop_back();
        file.open = false;
    }

    void expand_group(Group& group, const Node& body, const Node& arguments, const Overrides& overrides,
                      Surroundings around) {
        refuse_past(max_file_nesting, ++around.depth, "levels of nesting", body);
        const Node& components = *body.find("components");
        expect_kind(components, Kind::object, "components", problems_);
        OverrideRouter router{overrides, document_, problems_};
        group.scope = around.scope = bind_parameters(body, arguments, router, around.scope);
        if (!group.parent) read_sections(body, router, *around.scope);

        add_ports(group, body, "inputs", Direction::input);
        add_ports(group, body, "outputs", Direction::output);
        group.parts.reserve(components.size);
        group.part_named.reserve(components.size);
        for (const Member& component : components.members()) {
            if (problems_.full()) problems_.throw_if_any();
            add_component(group, component, router, around);
        }
        for (std::size_t set = 0; set < coupling_sets.size(); ++set) {
            const Node* list = body.find(coupling_sets.at(set));
            if (!list) continue;
            // One at a time in the second pass, unless the whole list is a parameter.
            group.couplings.at(set) =
                list->is(Kind::list)
                    ? *list
                    : value_at(body, coupling_sets.at(set), Kind::list, *around.scope).value_or(Node{});
        }
        read_select(group, body);
        router.report_unused(components);
    }

    std::shared_ptr<const Scope> bind_parameters(const Node& body, const Node& arguments, OverrideRouter& router,
                                                 std::shared_ptr<const Scope> outer) {
        const Node* declared = body.find("params");
        if (!declared && arguments.size == 0) return outer;
        if (!declared || !expect_kind(*declared, Kind::object, "params", problems_)) declared = &no_members;
        std::map<std::string_view, Member> given;
        for (const Member& argument : arguments.members()) given[argument.key.text()] = argument;
        const auto scope = std::make_shared<Scope>(Scope{std::move(outer)});
        for (const Member& parameter : declared->members()) {
            const std::string_view name = parameter.key.text();
            const auto argument = given.extract(name);
            const Node value = argument ? argument.mapped().value
                                        : substitution_.apply(parameter.value, *scope).value_or(parameter.value);
            scope->values[name] = router.applied(name, value);
        }
        for (const auto& unknown : given) {
            problems_.add(unknown.second.key, fmt::format("unknown parameter {}{}", quote(unknown.first),
                                                          problems_.advice(unknown.first, declared->keys())));
        }
        return scope;
    }

    void read_sections(const Node& root, OverrideRouter& router, const Scope& scope) {
        for (const auto& section : blueprint_.registry.sections()) {
            const Node* written = root.find(section.first);
            const std::optional<Node> value = written ? substitution_.apply(*written, scope) : Node{};
            const Node effective = router.applied(section.first, value.value_or(Node{}));
            if (effective.is(Kind::absent)) continue;
            blueprint_.sections.push_back({document_.make_scalar(effective, Kind::text, section.first), effective});
        }
    }

    void add_ports(Group& group, const Node& body, std::string_view key, Direction direction) {
        const Node names = value_at(body, key, Kind::list, *group.scope).value_or(Node{});
        blueprint_.count_couplings(names.size, names, problems_);
        std::set<std::string_view> seen;
        for (const Node& name : names.items()) {
            if (!check_name(name, "a port", problems_)) continue;
            if (seen.insert(name.text()).second) {
                group.terminals.push_back({name.text(), Terminal::own, 0, direction});
            } else {
                problems_.add(name, fmt::format("duplicate port {}", quote(name.text())));
            }
        }
    }

    void read_select(Group& group, const Node& body) {
        const Node names = value_at(body, "select", Kind::list, *group.scope).value_or(Node{});
        if (names.is(Kind::absent)) return;
        if (!classic_)
            problems_.add(names, R"(an inner "select" needs a classic run: give the top model one too, even [])");
        std::vector<std::string>& select = group.select.emplace();
        std::set<std::string> listed;
        for (const Node& name : names.items()) {
            if (!check_name(name, "a component", problems_)) continue;
            const std::vector<std::string> meant = group.parts_meant_by(name.text());
            if (meant.empty()) group.report_unknown_part(name, name.text(), problems_);
            for (const std::string& part : meant) {
                if (!listed.insert(part).second)
                    problems_.add(name, fmt::format("{} is listed twice", quote(name.text())));
                select.push_back(part);
            }
        }
    }

    void add_component(Group& group, const Member& component, OverrideRouter& router, const Surroundings& around) {
        if (!check_name(component.key, "a component", problems_)) return;
        const std::string_view name = component.key.text();
        const ComponentForm form = check_component_keys(component.value, problems_);
        if (!component.value.find("copies")) {
            add_part(group, component.key, component.value, form, router.below(name, name), around);
        } else if (const std::optional<std::size_t> copies = copies_of(component.value, *around.scope)) {
            const Node index_name = value_at(component.value, "index", Kind::text, *around.scope).value_or(Node{});
            std::size_t last_size = 0;
            for (std::size_t index = 0; index < *copies && !problems_.full(); ++index) {
                const std::size_t before = blueprint_.part_count;
                const auto scope = std::make_shared<Scope>(Scope{around.scope});
                scope->values[index_name.size == 0 ? "i" : index_name.text()] =
                    document_.make_scalar(*component.value.find("copies"), Kind::number, std::to_string(index));
                const Node element = document_.make_scalar(component.key, Kind::text, element_name(name, index));
                add_part(group, element, component.value, form, router.below(name, element.text()),
                         {around.file, scope, around.depth});
                // Two copies of one size foretell the rest, so that arrays of arrays are refused before they are made.
                const std::size_t size = blueprint_.part_count - before;
                if (std::exchange(last_size, size) != size) continue;
                refuse_past(max_file_components, before + size * (*copies - index), "components", component.key);
            }
        } else {
            add_part(group, component.key, component.value, ComponentForm::wrong, router.below(name, name), around);
        }
    }

    std::optional<std::size_t> copies_of(const Node& component, const Scope& scope) {
        const std::optional<Node> value = value_at(component, "copies", Kind::number, scope);
        if (!value) return std::nullopt;
        const double copies = value->is(Kind::number) ? whole_text_as<double>(value->text()).value_or(0) : 0;
        if (copies < 1 || !is_exact_whole(copies)) {
            problems_.add(*value, R"("copies" must be a whole number, at least 1)");
            return std::nullopt;
        }
        refuse_past(max_file_components, blueprint_.part_count + static_cast<std::size_t>(copies), "components",
                    *value);
        return static_cast<std::size_t>(copies);
    }

    void add_part(Group& group, const Node& name, const Node& body, ComponentForm form, const Overrides& overrides,
                  const Surroundings& around) {
        if (!group.part_named.emplace(name.text(), group.parts.size()).second) {
            return problems_.add(name, fmt::format("two components are named {}", quote(name.text())));
        }
        Part part{name};
        part.serial = blueprint_.part_count++;
        refuse_past(max_file_components, blueprint_.part_count, "components", name);
        const auto inner_group = [&]() -> Group& {
            part.group = &blueprint_.groups.emplace_back();
            part.group->parent = &group;
            part.group->name = name.text();
            return *part.group;
        };
        if (form == ComponentForm::registered) {
            read_registered(part, body, overrides, *around.scope);
            if (part.type) read_file_parameters(part, *around.file);
        } else if (form == ComponentForm::written_inline) {
            expand_group(inner_group(), body, no_members, overrides, around);
        } else if (form == ComponentForm::included) {
            const std::optional<Node> arguments = value_at(body, "params", Kind::object, *around.scope);
            if (SourceFile* file = include(body, around)) {
                expand_file(inner_group(), *file, arguments.value_or(no_members), overrides, around.depth);
            }
        }
        group.parts.push_back(part);
    }

    void read_registered(Part& part, const Node& body, const Overrides& overrides, const Scope& scope) {
        const std::optional<Node> type = value_at(body, "type", Kind::text, scope);
        const std::optional<Node> params = value_at(body, "params", Kind::object, scope);
        const std::optional<Node> activities = value_at(body, "activities", Kind::object, scope);
        if (!type) return;
        const auto& types = blueprint_.registry.types();
        const auto known = types.find(type->text());
        if (known == types.end()) {
            std::vector<std::string_view> valid;
            valid.reserve(types.size());
            for (const auto& entry : types) valid.emplace_back(entry.first);
            return problems_.add(
                *type, fmt::format("unknown type {}{}", quote(type->text()), problems_.advice(type->text(), valid)));
        }
        if (!params || !activities) return;
        part.type = &known->second;
        part.params = params->with(Kind::object, params->data, params->size);
        part.activities = activities->with(Kind::object, activities->data, activities->size);
        for (const Override& change : overrides) {
            if (change.keys.size() > 1 && change.keys.front().text() == "activities") {
                part.activities = overridden(part.activities, change.inner(), document_, problems_);
            } else {
                part.params = overridden(part.params, change, document_, problems_);
            }
        }
    }

    void read_file_parameters(Part& part, const SourceFile& includer) {
        for (const std::string& key : part.type->file_parameters) {
            const Node* name = part.params.find(key);
            if (!name || !name->is(Kind::text)) continue;
            std::optional<Node> content;
            try {
                content = name->unquoted ? includes_.top_file(std::string{name->text()}).root
                                         : includes_.included(includer, name->text()).root;
            } catch (const ModelError& error) {
                problems_.add(*name, error.what());
            }
            if (!content) {
                part.type = nullptr;
                return;
            }
            std::vector<Member> members{part.params.members().begin(), part.params.members().end()};
            for (Member& member : members) {
                if (member.key.text() == key) member.value = *content;
            }
            part.params = document_.make_object(part.params, members);
        }
    }

    SourceFile* include(const Node& body, const Surroundings& around) {
        const std::optional<Node> name = value_at(body, "file", Kind::text, *around.scope);
        if (!name) return nullptr;
        try {
            SourceFile& file = includes_.included(*around.file, name->text());
            if (!file.open)
                return file.root && check_file_keys(*file.root, blueprint_.registry, problems_) ? &file : nullptr;
            std::string cycle;
            for (auto link = std::find(chain_.begin(), chain_.end(), &file); link != chain_.end(); ++link) {
                cycle += (*link)->path.string() + " -> ";
            }
            problems_.add(*name, fmt::format("the files include one another: {}{}", cycle, file.path.string()));
        } catch (const ModelError& error) {
            problems_.add(*name, error.what());
        }
        return nullptr;
    }

    Includes& includes_;
    Blueprint& blueprint_;
    Document& document_;
    Problems& problems_;
    Substitution substitution_{document_, problems_};
    std::shared_ptr<const Scope> no_names_ = std::make_shared<Scope>();
    std::vector<const SourceFile*> chain_;  // The open files, outermost first.
    bool classic_ = false;
};

}  // namespace

void expand(SourceFile& top, const Overrides& overrides, Includes& includes, Blueprint& blueprint, Problems& problems) {
    Expander{includes, blueprint, problems}.expand_top(top, overrides);
}

}  // namespace devs::detail
