#include <devs/file/shape.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace devs::detail {
namespace {

using Keys = std::span<const std::string_view>;

constexpr std::string_view format_version = "1";

constexpr std::string_view keys_of_group[]{"components", "inputs", "outputs", "Cxx", "Cyx", "Cyy", "select"};
constexpr std::string_view keys_of_registered[]{"type", "activities"};
constexpr std::string_view keys_of_included[]{"file"};
constexpr std::string_view keys_of_any_component[]{"params", "copies", "index", "description"};
constexpr std::string_view keys_of_file[]{"params", "description", "version", "$schema"};

bool has_key(Keys keys, std::string_view key) { return std::find(keys.begin(), keys.end(), key) != keys.end(); }

/// The names that the literature also gives to the three sets.
constexpr std::pair<std::string_view, std::string_view> other_set_names[]{
    {"EIC", "Cxx"}, {"IC", "Cyx"}, {"EOC", "Cyy"}};

void check_keys(const Node& object, std::initializer_list<Keys> allowed, Problems& problems) {
    for (const Member& member : object.members()) {
        const std::string_view key = member.key.text();
        if (std::any_of(allowed.begin(), allowed.end(), [&](Keys keys) { return has_key(keys, key); })) continue;
        std::vector<std::string_view> valid;
        for (const Keys keys : allowed) valid.insert(valid.end(), keys.begin(), keys.end());
        std::string advice = problems.advice(key, valid);
        if (object.find("type") && has_key(valid, "type") && !nearest_name(key, valid))
            advice = R"(; a type's parameters go inside "params")";
        for (const auto& names : other_set_names) {
            if (key == names.first && has_key(valid, names.second)) advice = advice_on(names.second, valid);
        }
        problems.add(member.key, fmt::format("unknown key {}{}", quote(key), advice));
    }
}

}  // namespace

ComponentForm check_component_keys(const Node& component, Problems& problems) {
    const bool registered = component.find("type") != nullptr;
    const bool included = component.find("file") != nullptr;
    const bool written_inline = component.find("components") != nullptr;
    if (registered + included + written_inline != 1) {
        const std::size_t before = problems.count();
        check_keys(component, {keys_of_registered, keys_of_included, keys_of_group, keys_of_any_component}, problems);
        if (problems.count() == before) {
            problems.add(component, R"(a component is an object with exactly one of "type", "file" and "components")");
        }
        return ComponentForm::wrong;
    }
    const Keys own = registered ? Keys{keys_of_registered} : included ? Keys{keys_of_included} : Keys{keys_of_group};
    check_keys(component, {own, keys_of_any_component}, problems);
    return registered ? ComponentForm::registered : included ? ComponentForm::included : ComponentForm::written_inline;
}

bool check_file_keys(const Node& root, const Registry& registry, Problems& problems) {
    if (!root.is(Node::Kind::object)) {
        problems.add(root, R"(a model file holds one object, with the key "components")");
        return false;
    }
    if (const Node* version = root.find("version"); version && version->written() != format_version) {
        problems.add(*version, fmt::format("this program reads model files of version {}", format_version));
        return false;
    }
    std::vector<std::string_view> sections;
    for (const auto& section : registry.sections()) sections.emplace_back(section.first);
    const std::size_t before = problems.count();
    check_keys(root, {keys_of_group, keys_of_file, sections}, problems);
    if (root.find("components")) return true;
    if (problems.count() == before) problems.add(root, R"("components" is missing)");
    return false;
}

bool expect_kind(const Node& value, Node::Kind kind, std::string_view key, Problems& problems) {
    if (value.is(kind)) return true;
    const char* wanted = kind == Node::Kind::object ? "an object" : kind == Node::Kind::list ? "a list" : "a string";
    problems.add(value, fmt::format("{} must be {}", quote(key), wanted));
    return false;
}

bool check_name(const Node& name, std::string_view what, Problems& problems) {
    if (name.is(Node::Kind::text) && name.size != 0 && name.text().find('.') == std::string_view::npos) return true;
    problems.add(name, fmt::format("the name of {} is a string that is not empty and has no dot", what));
    return false;
}

}  // namespace devs::detail
