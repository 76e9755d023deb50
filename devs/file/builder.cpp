#include <devs/attachment.hpp>
#include <devs/file/builder.hpp>
#include <devs/json_text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace devs::detail {

Builder::Builder(std::shared_ptr<const Blueprint> blueprint, Problems* problems)
    : context_{std::make_shared<ReadingContext>()} {
    const Document* document = &blueprint->document;
    context_->document = {std::move(blueprint), document};
    context_->problems = problems;
    context_->subject = [this] { return part_ ? "component " + quote(group_->path_of(part_->name.text())) : ""; };
}

// A model may have kept its `Params`.
Builder::~Builder() {
    context_->problems = nullptr;
    context_->subject = nullptr;
}

void Builder::read(const Node& object, std::string prefix, const Node& place,
                   const std::function<void(Params&)>& reader) {
    Params params = Reading::open(context_, object, std::move(prefix));
    Problems* problems = context_->problems;
    if (!problems) return reader(params);
    const std::size_t before = problems->count();
    try {
        reader(params);
        params.check_unknown_keys();
    } catch (const std::exception& error) {
        // After a mistake the reader has had stand-ins, and its complaint about those would mislead.
        if (problems->count() == before) problems->add(place, std::string{cause_of(error)}, context_->subject());
    }
}

std::unique_ptr<Model> Builder::make(const Group& group, const Part& part) {
    group_ = &group;
    part_ = &part;
    std::unique_ptr<Model> model;
    read(part.params, {}, part.name, [&](Params& params) {
        model = part.type->make(params, *part.carried);
        if (!model) throw ModelError{fmt::format("the factory of type {} returned nothing", quote(part.type->name))};
    });
    if (model && part.activities.size != 0) configure_activities(*model, part.activities);
    part_ = nullptr;
    return model;
}

void Builder::configure_activities(Model& model, const Node& activities) {
    const std::vector<Attachment*> attachments =
        model.as_atomic() ? model.as_atomic()->attachments() : std::vector<Attachment*>{};
    std::vector<std::string_view> names;
    names.reserve(attachments.size());
    for (Attachment* attachment : attachments) names.emplace_back(attachment->port().name());
    for (const Member& activity : activities.members()) {
        const std::string_view name = activity.key.text();
        const std::size_t index = std::find(names.begin(), names.end(), name) - names.begin();
        read(activity.value, fmt::format("activities.{}.", name), activity.key, [&](Params& settings) {
            if (index == names.size())
                throw ModelError{fmt::format("unknown activity {}{}", quote(name), advice_on(name, names))};
            attachments[index]->configure(settings);
        });
    }
}

std::unique_ptr<Coupled> Builder::assemble(const Group& group, const Supplier& supply,
                                           const std::function<bool(std::string_view)>& wanted) {
    auto coupled = std::make_unique<Coupled>();
    std::vector<Port*> ports(group.terminals.size());
    for (std::size_t index = 0; index < group.own_types.size(); ++index) {
        ports[index] =
            &coupled->add_port(group.terminals[index].name, group.terminals[index].direction, *group.own_types[index]);
    }
    for (const Part& part : group.parts) {
        if (wanted && !wanted(part.name.text())) continue;
        std::unique_ptr<Model> model = part.group ? assemble(*part.group, supply) : supply(group, part);
        if (!model) continue;
        const std::vector<Port*> own = coupled->adopt(std::string{part.name.text()}, std::move(model)).ports();
        const auto as_planned = [](const Port* port, const Terminal& terminal) {
            return port->name() == terminal.name;
        };
        const auto planned = group.terminals.begin() + part.first_terminal;
        if (!std::equal(own.begin(), own.end(), planned, planned + part.terminal_count, as_planned)) {
            throw ModelError{fmt::format("component {} has other ports each time that it is built",
                                         quote(group.path_of(part.name.text())))};
        }
        std::copy(own.begin(), own.end(), ports.begin() + part.first_terminal);
    }
    for (const Link& link : group.links) {
        if (ports[link.from] && ports[link.to]) coupled->couple(*ports[link.from], *ports[link.to]);
    }
    if (group.select) {
        std::vector<std::string> priority = *group.select;
        if (wanted) std::erase_if(priority, std::not_fn(wanted));
        coupled->set_priority(std::move(priority));
    }
    return coupled;
}

}  // namespace devs::detail
