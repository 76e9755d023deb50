#pragma once

#include <devs/file/problems.hpp>

#include <map>

namespace devs::detail {

/// One --set, or what is left of its path at some depth of the model.
struct Override {
    /// The same, one key further down.
    Override inner() const { return {keys.subspan(1), value}; }

    std::span<const Node> keys;
    Node value;
};

using Overrides = std::vector<Override>;

/// Each text is "PATH=VALUE". A value that is not JSON is a string.
Overrides parse_overrides(const std::vector<std::string>& texts, Document& document, Problems& problems);

/// A copy of `target` with the override's value at its keys. Objects that are missing on the way are made.
Node overridden(const Node& target, const Override& change, Document& document, Problems& problems);

/// Deals out the overrides that have reached one coupled model, and knows which nobody took.
class OverrideRouter {
public:
    OverrideRouter(const Overrides& overrides, Document& document, Problems& problems);

    /// A parameter of the coupled model, or a section, with its overrides.
    Node applied(std::string_view name, Node value);
    /// Those for one copy of a component, without their first key. An array's name stands for all of its copies.
    Overrides below(std::string_view component, std::string_view copy);
    void report_unused(const Node& components);

private:
    struct Entry {
        Override change;
        std::size_t order;
        bool used = false;
    };

    Document& document_;
    Problems& problems_;
    std::multimap<std::string_view, Entry> entries_;  // By their first key.
    std::vector<std::string_view> offered_;           // The names that `applied` was called with.
};

}  // namespace devs::detail
