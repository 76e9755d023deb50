#include <devs/attachment.hpp>
#include <devs/error.hpp>
#include <devs/file/built_in.hpp>
#include <devs/file/reading.hpp>
#include <devs/registry.hpp>
#include <devs/standard/types.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace devs {

bool has_codec(const MessageForm& form, Codec codec) {
    switch (codec) {
        case Codec::to_json: return form.to_json != nullptr;
        case Codec::from_json: return form.from_json != nullptr;
        case Codec::to_bytes: return form.append_bytes != nullptr;
        case Codec::from_bytes: return form.from_bytes != nullptr;
        case Codec::copy: return form.copy != nullptr;
    }
    return false;
}

Registry::Registry() {
    for (MessageForm& form : detail::built_in_forms()) add_form(std::move(form));
    standard::add_types(*this);
}

Registry& Registry::add(std::string name, std::function<std::unique_ptr<Model>(Params&)> factory,
                        std::string description) {
    return add_type({std::move(name), std::move(description),
                     [factory = std::move(factory)](Params& params, const CarriedForms&) { return factory(params); }});
}

Registry& Registry::add_type(ComponentType type) {
    ComponentType& entry = types_[type.name];
    if (entry.make && !entry.standard) throw ModelError{fmt::format("type \"{}\" is registered twice", type.name)};
    entry = std::move(type);
    return *this;
}

MessageForm& Registry::add_form(MessageForm form) {
    for (std::shared_ptr<MessageForm>& known : forms_) {
        const bool same_name = known->name == form.name;
        if (same_name != (*known->type == *form.type)) {
            throw ModelError{fmt::format("cannot register {} as message \"{}\": {} is already \"{}\"",
                                         form.type->name(), form.name, known->type->name(), known->name)};
        }
        if (!same_name) continue;
        // Copies of this registry keep the form that they had.
        if (known.use_count() > 1) known = std::make_shared<MessageForm>(*known);
        return *known;
    }
    return *forms_.emplace_back(std::make_shared<MessageForm>(std::move(form)));
}

Registry& Registry::embed(std::string name, std::string text) {
    embedded_[std::move(name)] = std::move(text);
    return *this;
}

Registry& Registry::section(std::string name, SectionCheck check) {
    std::erase_if(sections_, [&](const auto& section) { return section.first == name; });
    sections_.emplace_back(std::move(name), std::move(check));
    return *this;
}

std::shared_ptr<const MessageForm> Registry::shared_form(const MessageType& type) const {
    // Addresses first: comparing two unlike types compares their names.
    auto found = std::find_if(forms_.begin(), forms_.end(), [&](const auto& form) { return form->type == &type; });
    if (found == forms_.end()) {
        found = std::find_if(forms_.begin(), forms_.end(), [&](const auto& form) { return *form->type == type; });
    }
    return found == forms_.end() ? nullptr : *found;
}

const MessageForm* Registry::form(const MessageType& type) const { return shared_form(type).get(); }

const MessageForm& Registry::require(const Port& port, Codec codec, std::string_view user) const {
    const MessageForm* found = form(port.type());
    if (found && has_codec(*found, codec)) return *found;
    constexpr std::array lacks{"JSON codec (to_json)", "JSON codec (from_json)", "byte codec (to_bytes)",
                               "byte codec (from_bytes)", "copy constructor"};
    const bool json = codec == Codec::to_json || codec == Codec::from_json;
    const char* advice = !found ? ": register the type with Registry::message"
                         : json ? ": define it, and include <devs/json.hpp> where the type is registered"
                                : "";
    throw ModelError{fmt::format("port \"{}\" (type {}) has no {}, which {} needs{}", port.path(), name_of(port.type()),
                                 lacks.at(static_cast<std::size_t>(codec)), user, advice)};
}

std::string Registry::name_of(const MessageType& type) const {
    const MessageForm* found = form(type);
    return found ? found->name : type.name();
}

std::vector<const MessageForm*> Registry::forms() const {
    std::vector<const MessageForm*> all;
    all.reserve(forms_.size());
    for (const auto& form : forms_) all.push_back(form.get());
    return all;
}

TypeInfo Registry::describe(const ComponentType& type) const {
    TypeInfo info{type.name, type.description};
    const auto json = shared_form(detail::json_message_type());
    const auto context = std::make_shared<detail::ReadingContext>();
    context->described.emplace();
    try {
        Params params = detail::Reading::open(context, detail::no_members);
        const std::unique_ptr<Model> model = type.make(params, {json, json});
        if (!model) throw Error{"its factory returned nothing"};
        for (const Port* port : model->ports()) {
            const bool open = type.open_port && type.open_port(*port);
            info.ports.push_back({port->name(), port->direction(), open ? "any" : name_of(port->type())});
        }
        if (const Atomic* atomic = model->as_atomic()) {
            for (Attachment* attachment : atomic->attachments()) info.activities.push_back(attachment->port().name());
        }
    } catch (const std::exception& error) {
        info.failure = error.what();
    }
    info.parameters = std::move(*context->described);
    return info;
}

}  // namespace devs
