#pragma once

#include <devs/coupled.hpp>

#include <bit>

namespace devs {

/// Finds a component by name. An open hash table of indices, as a node-based map would add a sixth to a small model.
class Coupled::NameIndex {
public:
    using Components = std::vector<std::unique_ptr<Model>>;

    /// Below this many components, a search through them is quicker.
    static constexpr std::size_t worthwhile = 8;

    /// Has room for as many components again.
    explicit NameIndex(const Components& components)
        : components_{components}, table_(std::bit_ceil(3 * components.size()), vacant) {
        for (std::uint32_t index = 0; index < components.size(); ++index) {
            if (components[index]) insert(index);
        }
    }

    bool full() const { return 3 * components_.size() > 2 * table_.size(); }
    /// Takes the entry of a removed component if it meets one, so that a name that comes and goes leaves no trail.
    void insert(std::uint32_t index) {
        table_[probe(components_[index]->name(), [](const Model* other) { return other == nullptr; })] = index;
    }
    Model* find(std::string_view name) const {
        const std::uint32_t index =
            table_[probe(name, [&](const Model* other) { return other && other->name() == name; })];
        return index == vacant ? nullptr : components_[index].get();
    }

private:
    static constexpr std::uint32_t vacant = ~0U;

    template <class Stop>
    std::size_t probe(std::string_view name, Stop stop) const {
        const std::size_t mask = table_.size() - 1;
        std::size_t at = std::hash<std::string_view>{}(name)&mask;
        while (table_[at] != vacant && !stop(components_[table_[at]].get())) at = (at + 1) & mask;
        return at;
    }

    const Components& components_;
    std::vector<std::uint32_t> table_;
};

}  // namespace devs
