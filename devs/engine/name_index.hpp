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

    /// At most half full.
    explicit NameIndex(const Components& components)
        : components_{components}, table_(std::bit_ceil(std::max<std::size_t>(2 * components.size(), 32))) {
        for (std::uint32_t index = 0; index < components.size(); ++index) {
            if (components[index]) claim(components[index]->name(), index);
        }
    }

    Model* find(std::string_view name) const { return component_at(table_[probe(name, hash_of(name))]); }
    /// Gives the name to the component that has, or is about to get, this index. False if the name is taken.
    bool claim(std::string_view name, std::uint32_t index) {
        if (3 * components_.size() > 2 * table_.size()) grow();
        const std::uint32_t hash = hash_of(name);
        Entry& entry = table_[probe(name, hash)];
        if (component_at(entry)) return false;
        entry = {hash, index};
        return true;
    }

private:
    static constexpr std::uint32_t vacant = ~0U;

    struct Entry {
        std::uint32_t hash = 0;
        std::uint32_t index = vacant;
    };

    static std::uint32_t hash_of(std::string_view name) {
        std::uint64_t hash = 0;
        for (const char letter : name) hash = (hash + static_cast<unsigned char>(letter)) * 0x9e3779b97f4a7c15;
        return static_cast<std::uint32_t>(hash >> 32);
    }
    /// The entries carry their hashes, so this touches no model.
    [[gnu::noinline]] void grow() {
        for (const Entry& entry : std::exchange(table_, std::vector<Entry>(2 * table_.size()))) {
            if (entry.index == vacant) continue;
            std::size_t at = entry.hash & (table_.size() - 1);
            while (table_[at].index != vacant) at = (at + 1) & (table_.size() - 1);
            table_[at] = entry;
        }
    }
    Model* component_at(const Entry& entry) const {
        return entry.index == vacant ? nullptr : components_[entry.index].get();
    }

    /// The name's entry, or else a free one: that of a removed namesake if there is one, so that a name which comes
    /// and goes leaves no trail.
    std::size_t probe(std::string_view name, std::uint32_t hash) const {
        const std::size_t mask = table_.size() - 1;
        std::optional<std::size_t> removed;
        std::size_t at = hash & mask;
        for (; table_[at].index != vacant; at = (at + 1) & mask) {
            if (table_[at].hash != hash) continue;
            const Model* holder = component_at(table_[at]);
            if (!holder) removed = at;
            if (holder && holder->name() == name) return at;
        }
        return removed.value_or(at);
    }

    const Components& components_;
    std::vector<Entry> table_;
};

}  // namespace devs
