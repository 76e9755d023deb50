#pragma once

#include <devs/coupled.hpp>
#include <devs/file/problems.hpp>
#include <devs/registry.hpp>

#include <set>
#include <unordered_map>

namespace devs::detail {

inline constexpr std::size_t max_file_components = 5'000'000;
/// Counts ports as well: those of coupled models, and of components that have many.
inline constexpr std::size_t max_file_couplings = 20'000'000;
/// Coupled models inside one another, inline or included.
inline constexpr std::size_t max_file_nesting = 1024;

inline constexpr std::array<std::string_view, 3> coupling_sets{"Cxx", "Cyx", "Cyy"};

struct Group;
struct Scope;

/// A component, or one copy of it. It has neither type nor group if its description has a mistake.
struct Part {
    Node name;
    const ComponentType* type = nullptr;
    Group* group = nullptr;
    Node params;
    Node activities;
    const CarriedForms* carried = nullptr;
    /// Its ports, among the terminals of the group around it.
    std::uint32_t first_terminal = 0;
    std::uint32_t terminal_count = 0;
    std::uint32_t serial = 0;  ///< Among all parts of the blueprint.
};

/// A port that a group's couplings can name.
struct Terminal {
    static constexpr std::uint32_t own = ~0U;

    std::string_view name;
    std::uint32_t part;      ///< Or `own`.
    std::uint32_t variable;  ///< Its type, in the `TypeInference`.
    Direction direction;
};

/// A coupling between two terminals.
struct Link {
    std::uint32_t from;
    std::uint32_t to;
};

/// A coupled model that a file describes. Each copy has its own, as their ports' types may differ.
struct Group {
    /// Such as "line.wait", for one of the parts.
    std::string path_of(std::string_view part_name) const;
    /// As a coupling names it.
    std::string end_name(std::uint32_t terminal) const;
    /// The part of this name, or else all copies in the array of this name.
    std::vector<std::string> parts_meant_by(std::string_view part_name) const;
    void report_unknown_part(const Node& place, std::string_view part_name, Problems& problems) const;
    /// The position in `coupling_sets` that a coupling with these ends belongs at.
    static std::size_t set_of(bool from_own, bool to_own) { return from_own ? 0 : to_own ? 2 : 1; }

    const Group* parent = nullptr;
    std::string_view name;
    std::vector<Part> parts;
    std::unordered_map<std::string_view, std::uint32_t> part_named;
    /// The group's own ports come first, and `own_types` runs beside them.
    std::vector<Terminal> terminals;
    std::vector<const MessageType*> own_types;
    std::vector<Link> links;
    std::optional<std::vector<std::string>> select;

    /// The three lists as they were written, and the parameters that their patterns may use.
    std::array<Node, coupling_sets.size()> couplings;
    std::shared_ptr<const Scope> scope;
};

/// The effective model: all that is needed to build it or write it out.
struct Blueprint {
    Blueprint(std::string file_name, Registry types) : name{std::move(file_name)}, registry{std::move(types)} {}

    const Group& top() const { return groups.front(); }
    /// Null if the file has none of this name.
    const Node* section(std::string_view key) const {
        return no_members.with(Node::Kind::object, sections.data(), sections.size()).find(key);
    }

    /// Adds to the count of couplings and ports. Throws the problems if that, with those `to_come`, passes its limit.
    void count_couplings(std::size_t count, const Node& place, Problems& problems, std::size_t to_come = 0);

    std::string name;
    Registry registry;
    Document document;
    std::deque<Group> groups;
    std::uint32_t part_count = 0;
    std::size_t coupling_count = 0;
    std::vector<Member> sections;
    std::set<CarriedForms> carried;
    std::set<std::string, std::less<>> port_names;
};

/// The name of one element of an array, such as "pool[3]".
std::string element_name(std::string_view array, std::size_t index);

}  // namespace devs::detail
