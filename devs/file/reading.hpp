#pragma once

#include <devs/file/problems.hpp>

#include <map>

namespace devs::detail {

/// Ends a constructor or a check whose mistake is already among the problems.
class ReportedError : public ModelError {
public:
    using ModelError::ModelError;
};

/// What a `Params` shares with those of the objects inside it.
struct ReadingContext {
    std::shared_ptr<const Document> document;
    /// Set while a file loads.
    Problems* problems = nullptr;
    /// Opens each message, such as `component "line.wait"`.
    std::function<std::string()> subject;
    /// Set while a type is being described.
    std::optional<std::vector<ParameterInfo>> described;
};

/// The state behind a `Params`: an object, and what has been asked of it.
class Reading {
public:
    static Params open(std::shared_ptr<ReadingContext> context, const Node& node, std::string prefix = {}) {
        return Params{std::make_shared<Reading>(std::move(context), node, std::move(prefix))};
    }
    Reading(std::shared_ptr<ReadingContext> context, const Node& node, std::string prefix)
        : context_{std::move(context)}, node_{node}, prefix_{std::move(prefix)}, used_(node.members().size()) {}

private:
    friend Params;

    const Node* ask(std::string_view name);
    Params open_inner(const Node& node, std::string prefix);
    std::vector<Params> open_items(const Node& list, std::string_view name);
    void check_unknown_keys();
    std::string path(std::string_view name) const;
    std::string label(std::string_view name) const { return quote(path(name)); }
    /// Returns only while a file loads or a type is being described.
    void report(const Node& place, std::string cause) const;
    std::string advice(std::string_view unknown, const std::vector<std::string_view>& valid) const;
    bool expect(const Node& node, Node::Kind kind, std::string_view name, std::string_view wanted);
    void refuse(std::string_view name, const Node& node, std::string_view predicate);

    std::shared_ptr<ReadingContext> context_;
    Node node_;
    std::string prefix_;    // The keys that lead here, each with a dot.
    std::size_t next_ = 0;  // Keys are mostly asked for in their order, so a search starts after the last one found.
    std::vector<std::string> absent_;   // Asked for in vain.
    std::vector<bool> used_;            // For each member.
    std::vector<std::string> spoiled_;  // Keys that are already reported as wrong or missing.
    std::map<const Node*, Params> inner_;
    bool read_as_list_ = false;
};

}  // namespace devs::detail
