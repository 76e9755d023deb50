#include <devs/error.hpp>
#include <devs/random.hpp>
#include <rt/nodes/share.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <unordered_map>

namespace rt::nodes {
namespace {

/// Which node runs which top-level component.
class Division {
public:
    /// Reports the section's mistakes. Unless the model is `complete`, components may be missing from it.
    Division(const devs::Params& section, const devs::Coupled& model, bool complete) : nodes{section.names()} {
        if (nodes.empty() || nodes.size() > max_nodes) {
            section.fail("",
                         fmt::format("\"nodes\" names from 1 to {} nodes, each with a list of components", max_nodes));
        }
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            for (const std::string& name : section.get<std::vector<std::string>>(nodes[node])) {
                if (assign(section, model, name, node) || !complete) continue;
                section.report(nodes[node], fmt::format("\"{}\" is not a top-level component", name));
            }
        }
        for (const devs::Model* component : model.components()) {
            if (homes_.contains(component->name())) continue;
            section.report("", fmt::format("component \"{}\" is on no node", component->name()));
            break;
        }
    }

    /// Nothing for the top model.
    std::optional<std::size_t> home_of(const std::string& component) const {
        const auto found = homes_.find(component);
        return found == homes_.end() ? std::nullopt : std::optional{found->second};
    }

    /// Calls `visit(coupling, sender, receiver)` for each that joins two nodes. Those of one output come together.
    template <class Visit>
    void for_each_crossing(const devs::Coupled& model, Visit visit) const {
        for (const devs::Coupling& coupling : model.couplings()) {
            const auto sender = home_of(coupling.from->owner().name());
            const auto receiver = home_of(coupling.to->owner().name());
            if (sender && receiver && sender != receiver) visit(coupling, *sender, *receiver);
        }
    }

    std::vector<std::string> nodes;

private:
    // The name is that of a component or of an array. False if it is neither.
    bool assign(const devs::Params& section, const devs::Coupled& model, const std::string& name, std::size_t node) {
        const auto place = [&](const std::string& component) {
            const devs::Model* found = model.find(component);
            if (!found || found->parent() != &model) return false;
            if (const auto home = homes_.emplace(component, node); !home.second) {
                section.report(nodes[node],
                               fmt::format("\"{}\" is already on node \"{}\"", name, nodes[home.first->second]));
            }
            return true;
        };
        if (place(name)) return true;
        std::size_t copies = 0;
        while (place(fmt::format("{}[{}]", name, copies))) ++copies;
        return copies != 0;
    }

    std::unordered_map<std::string, std::size_t> homes_;
};

void check_nodes(devs::Params& section, devs::Coupled& model, const devs::Registry& registry, bool complete) {
    const Division division{section, model, complete};
    std::vector<const devs::MessageType*> checked;
    division.for_each_crossing(model, [&](const devs::Coupling& coupling, std::size_t sender, std::size_t receiver) {
        if (std::count(checked.begin(), checked.end(), &coupling.from->type()) != 0) return;
        checked.push_back(&coupling.from->type());
        try {
            const std::string user = fmt::format("its coupling to node \"{}\"", division.nodes[receiver]);
            for (const auto codec : {devs::Codec::to_json, devs::Codec::from_json})
                registry.require(*coupling.from, codec, user);
        } catch (const devs::ModelError& error) {
            section.report(division.nodes[sender], error.what());
        }
    });
}

/// An end of a crossing on this node, by name, as the share is built only after the whole model has gone.
struct LocalEnd {
    std::size_t crossing;
    std::string crossing_name;
    std::string component;
    std::string port;
    devs::Direction direction;
};

void couple_to_top(devs::Coupled& model, const LocalEnd& end, Crossing& crossing) {
    devs::Port& inner = *model.find(end.component)->find_port(end.direction, end.port);
    if (!crossing.port) crossing.port = &model.add_port(end.crossing_name, end.direction, inner.type());
    end.direction == devs::Direction::output ? model.couple(inner, *crossing.port)
                                             : model.couple(*crossing.port, inner);
}

// A link is opened where the components are that its ports lead to.
std::vector<std::string> links_away_from(std::size_t self, const Division& division, const devs::LoadedModel& loaded) {
    std::map<const devs::Port*, std::set<std::size_t>> users;
    for (const devs::Coupling& coupling : loaded.model->couplings()) {
        const auto sender = division.home_of(coupling.from->owner().name());
        const auto receiver = division.home_of(coupling.to->owner().name());
        if (!sender) users[coupling.from].insert(receiver.value());
        if (!receiver) users[coupling.to].insert(sender.value());
    }
    std::vector<std::string> away;
    const devs::Params section = loaded.file.section("io");
    for (const std::string& name : section.names()) {
        std::set<std::size_t> homes;
        for (const std::string_view key : {"input", "status", "output"}) {
            const auto direction = key == "output" ? devs::Direction::output : devs::Direction::input;
            const auto& more = users[loaded.model->find_port(direction, section.child(name).get<std::string>(key, ""))];
            homes.insert(more.begin(), more.end());
        }
        if (homes.size() > 1) {
            section.fail(name, fmt::format(R"(its ports are coupled to nodes "{}" and "{}", and only one can open it)",
                                           division.nodes[*homes.begin()], division.nodes[*homes.rbegin()]));
        }
        if ((homes.empty() ? 0 : *homes.begin()) != self) away.push_back(name);
    }
    return away;
}

}  // namespace

void add_nodes_section(devs::Registry& registry) { registry.section("nodes", check_nodes); }

Share take_share(devs::LoadedModel& loaded, const std::string& node) {
    const devs::ModelFile& file = loaded.file;
    if (!file.has_section("nodes")) throw devs::ModelError{file.name() + " has no \"nodes\" section"};
    const Division division{file.section("nodes"), *loaded.model, true};
    Share share{division.nodes};
    share.self = std::find(share.nodes.begin(), share.nodes.end(), node) - share.nodes.begin();
    if (share.self == share.nodes.size()) {
        throw devs::ModelError{fmt::format("{} has no node \"{}\": choose from \"{}\"", file.name(), node,
                                           fmt::join(share.nodes, "\", \""))};
    }

    devs::Random hash = devs::Random{}.derive(file.fingerprint({"nodes"}));
    std::vector<LocalEnd> ends;
    const devs::Port* latest = nullptr;
    division.for_each_crossing(*loaded.model, [&](const devs::Coupling& coupling, std::size_t from, std::size_t to) {
        const auto add_end = [&](const devs::Port& port) {
            ends.push_back({share.crossings.size() - 1, coupling.from->path(), port.owner().name(), port.name(),
                            port.direction()});
        };
        if (std::exchange(latest, coupling.from) != coupling.from) {
            share.crossings.push_back({.sender = from, .form = file.registry().shared_form(latest->type())});
            hash = hash.derive(latest->path()).derive(share.crossings.back().form->name);
            if (from == share.self) add_end(*coupling.from);
        }
        std::vector<std::size_t>& receivers = share.crossings.back().receivers;
        if (std::count(receivers.begin(), receivers.end(), to) == 0) receivers.push_back(to);
        if (to == share.self) add_end(*coupling.to);
    });
    share.fingerprint = fmt::format("{:016x}", hash());
    share.foreign_links = links_away_from(share.self, division, loaded);

    loaded.model.reset();
    loaded.model =
        file.build_only([&](std::string_view name) { return division.home_of(std::string{name}) == share.self; });
    for (const LocalEnd& end : ends) couple_to_top(*loaded.model, end, share.crossings[end.crossing]);
    return share;
}

}  // namespace rt::nodes
