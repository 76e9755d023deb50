#include <devs/graph/folding.hpp>

namespace devs::detail {
namespace {

std::string without_numbers(std::string_view name) {
    std::string stem;
    for (const char letter : name) {
        const bool digit = letter >= '0' && letter <= '9';
        if (!digit || !stem.ends_with('#')) stem += digit ? '#' : letter;
    }
    return stem;
}

template <class Item, class KindOf>
std::vector<Fold<Item>> fold_alike(const std::vector<Item*>& items, bool enabled, KindOf kind_of) {
    constexpr std::size_t least_array = 5;
    std::map<std::pair<std::string, std::size_t>, Fold<Item>> alike;
    std::vector<const Fold<Item>*> groups;
    for (const Item* item : items) {
        Fold<Item>& group = alike[{without_numbers(item->name()), kind_of(*item)}];
        group.push_back(item);
        groups.push_back(&group);
    }
    std::vector<Fold<Item>> folds;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (!enabled || groups[index]->size() < least_array) {
            folds.push_back({items[index]});
        } else if (groups[index]->front() == items[index]) {
            folds.push_back(*groups[index]);
        }
    }
    return folds;
}

/// Where a port stands in a diagram.
struct FoldedEnd {
    const Model* shown;
    std::size_t port_fold;
    std::ptrdiff_t member;  // In the array of components, or else in the array of ports.
    std::ptrdiff_t members;
};

}  // namespace

std::vector<Fold<Port>> Folding::ports(const Model& model) const {
    return fold_alike(model.ports(), enabled_, [](const Port& port) { return std::size_t(port.direction()); });
}

std::vector<Fold<Model>> Folding::components(const Coupled& model) {
    return fold_alike(model.components(), enabled_, [&](const Model& component) { return structure_of(component); });
}

std::size_t Folding::structure_of(const Model& model) {
    if (const auto found = known_.find(&model); found != known_.end()) return found->second;
    std::string text = typeid(model).name();
    const auto add = [&](std::string_view word) { (text += '\0') += word; };
    if (type_of_) add(type_of_(model));
    for (const Port* port : model.ports()) {
        add(port->direction() == Direction::input ? ">" : "<");
        add(port->name());
    }
    if (const Coupled* coupled = model.as_coupled()) {
        for (const Model* component : coupled->components()) {
            add(component->name());
            add(std::to_string(structure_of(*component)));
        }
        for (const Coupling& coupling : coupled->couplings()) {
            add(coupling.translated ? "~" : "-");
            for (const Port* end : {coupling.from, coupling.to}) {
                add(&end->owner() == &model ? "" : end->owner().name());
                add(end->name());
            }
        }
    }
    return known_[&model] = structures_.try_emplace(std::move(text), structures_.size()).first->second;
}

std::vector<Bundle> Folding::bundles(const Coupled& model, const std::vector<Fold<Model>>& components) const {
    std::unordered_map<const Port*, FoldedEnd> ends;
    const auto place = [&](const Fold<Model>& fold) {
        for (std::ptrdiff_t member = 0; member < std::ssize(fold); ++member) {
            const std::vector<Fold<Port>> port_folds = ports(*fold[member]);
            for (std::size_t index = 0; index < port_folds.size(); ++index) {
                const Fold<Port>& alike = port_folds[index];
                for (std::ptrdiff_t port = 0; port < std::ssize(alike); ++port) {
                    ends[alike[port]] = fold.size() > 1 ? FoldedEnd{fold.front(), index, member, std::ssize(fold)}
                                                        : FoldedEnd{fold.front(), index, port, std::ssize(alike)};
                }
            }
        }
    };
    place({&model});
    for (const Fold<Model>& fold : components) place(fold);

    std::vector<Bundle> bundles;
    std::map<std::tuple<const Model*, std::size_t, const Model*, std::size_t, bool>, std::size_t> indices;
    for (const Coupling& coupling : model.couplings()) {
        const FoldedEnd& from = ends.at(coupling.from);
        const FoldedEnd& to = ends.at(coupling.to);
        std::optional<std::ptrdiff_t> shift;
        if (from.members > 1 && from.members == to.members) {
            const std::ptrdiff_t forward = (to.member - from.member + to.members) % to.members;
            shift = 2 * forward > to.members ? forward - to.members : forward;
        }
        const auto [entry, is_new] = indices.try_emplace(
            {from.shown, from.port_fold, to.shown, to.port_fold, coupling.translated}, bundles.size());
        if (is_new) bundles.push_back({from.shown, from.port_fold, to.shown, to.port_fold, coupling, 0, shift});
        Bundle& bundle = bundles[entry->second];
        ++bundle.count;
        if (bundle.shift != shift) bundle.shift.reset();
    }
    return bundles;
}

}  // namespace devs::detail
