#pragma once

#include <devs/coupled.hpp>

#include <map>
#include <unordered_map>

namespace devs::detail {

/// Components or ports that a diagram shows as one: an array, or a single one.
template <class Item>
using Fold = std::vector<const Item*>;

/// Couplings that a diagram shows as one arrow, between the first members of the folds at its ends.
struct Bundle {
    const Model* sender;
    std::size_t from;  ///< An index into the sender's port folds.
    const Model* receiver;
    std::size_t to;
    Coupling first;
    std::size_t count = 0;
    /// If each member of one array feeds the member of another that lies this much further on, counting round.
    std::optional<std::ptrdiff_t> shift;
    bool feedback = false;
};

/// Finds the arrays in a hierarchy. Their members have the same name but for its numbers, and the same structure.
class Folding {
public:
    using TypeOf = std::function<std::string_view(const Model&)>;

    Folding(bool enabled, TypeOf type_of) : enabled_{enabled}, type_of_{std::move(type_of)} {}

    std::vector<Fold<Port>> ports(const Model& model) const;
    std::vector<Fold<Model>> components(const Coupled& model);
    std::vector<Bundle> bundles(const Coupled& model, const std::vector<Fold<Model>>& components) const;

private:
    /// Equal for models with the same type, ports, components and couplings.
    std::size_t structure_of(const Model& model);

    bool enabled_;
    TypeOf type_of_;
    std::unordered_map<const Model*, std::size_t> known_;
    std::unordered_map<std::string, std::size_t> structures_;
};

}  // namespace devs::detail
