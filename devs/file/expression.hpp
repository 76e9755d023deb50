#pragma once

#include <devs/file/problems.hpp>

#include <map>

namespace devs::detail {

/// The parameters and array indices that a place in a file can refer to.
struct Scope {
    const Node* find(std::string_view name) const;

    std::shared_ptr<const Scope> outer;
    std::map<std::string_view, Node> values;
};

/// The names that a subscript in a coupling has besides its scope's.
struct PatternNames {
    std::optional<double> i;
    std::optional<double> copies;
};

/// Arithmetic with + - * / // % and parentheses. A duration counts as its seconds. Throws `Error` with the cause.
double evaluate(std::string_view expression, const Scope& scope, PatternNames pattern = {});

/// Replaces each "${...}" in the strings of a value.
class Substitution {
public:
    Substitution(Document& document, Problems& problems) : document_{document}, problems_{problems} {}

    /// Nothing after a mistake. What has no "${" is shared with the original.
    std::optional<Node> apply(const Node& node, const Scope& scope);
    /// Parameters that double at each level would otherwise fill the memory.
    bool exhausted() const { return inserted_ > max_file_size; }

private:
    Node replace(const Node& node, const Scope& scope);
    Node replace_in_text(const Node& node, const Scope& scope);
    Node value_of(std::string_view expression, const Node& place, const Scope& scope);
    void count_inserted(const Node& node);

    Document& document_;
    Problems& problems_;
    std::size_t inserted_ = 0;
};

}  // namespace devs::detail
