#include <devs/file/builder.hpp>
#include <devs/file/writer.hpp>
#include <devs/model_file.hpp>
#include <devs/random.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace devs {
namespace {

const detail::Part* part_for(const Model& component, const detail::Group& top) {
    if (!component.parent()) return nullptr;
    const detail::Group* group = &top;
    if (component.parent()->parent()) {
        const detail::Part* around = part_for(*component.parent(), top);
        if (!around || !around->group) return nullptr;
        group = around->group;
    }
    const auto found = group->part_named.find(component.name());
    return found == group->part_named.end() ? nullptr : &group->parts[found->second];
}

}  // namespace

std::unique_ptr<Coupled> ModelFile::build() const { return build_only({}); }

std::unique_ptr<Coupled> ModelFile::build_only(const std::function<bool(std::string_view)>& wanted) const {
    detail::Builder builder{blueprint_, nullptr};
    return detail::Builder::assemble(
        blueprint_->top(),
        [&](const detail::Group& group, const detail::Part& part) { return builder.make(group, part); }, wanted);
}

const std::string& ModelFile::name() const { return blueprint_->name; }

std::vector<std::string> ModelFile::sources() const {
    std::vector<std::string> names;
    for (const detail::Document::Source& source : blueprint_->document.sources()) names.push_back(source.name);
    return names;
}

const Registry& ModelFile::registry() const { return blueprint_->registry; }

bool ModelFile::has_section(std::string_view name) const { return blueprint_->section(name) != nullptr; }

Params ModelFile::section(std::string_view name) const {
    const auto context = std::make_shared<detail::ReadingContext>();
    context->document = {blueprint_, &blueprint_->document};
    const detail::Node* value = blueprint_->section(name);
    return detail::Reading::open(context, value ? *value : detail::no_members, std::string{name} + '.');
}

std::string_view ModelFile::type_of(const Model& component) const {
    const detail::Part* part = part_for(component, blueprint_->top());
    return part && part->type ? std::string_view{part->type->name} : "";
}

void ModelFile::write(std::ostream& out) const { out << detail::write_model(*blueprint_, blueprint_->sections); }

std::string ModelFile::fingerprint(const std::vector<std::string>& sections) const {
    std::vector<detail::Member> chosen = blueprint_->sections;
    std::erase_if(chosen, [&](const detail::Member& section) {
        return std::find(sections.begin(), sections.end(), section.key.text()) == sections.end();
    });
    // Deriving a stream is a hash that is the same on every platform.
    return fmt::format("{:016x}", Random{}.derive(detail::write_model(*blueprint_, chosen))());
}

}  // namespace devs
