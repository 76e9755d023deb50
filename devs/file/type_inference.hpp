#pragma once

#include <devs/message.hpp>

#include <cstdint>
#include <vector>

namespace devs::detail {

/// Ports that are coupled share one type. A union-find over variables that each stand for a port's type.
class TypeInference {
public:
    /// `type` is null if the couplings are to decide it.
    std::uint32_t add(const MessageType* type) {
        variables_.push_back({type, static_cast<std::uint32_t>(variables_.size()), type == nullptr});
        return variables_.back().parent;
    }
    bool inferred(std::uint32_t variable) const { return variables_[variable].inferred; }
    /// Null while nothing has decided it.
    const MessageType* type_of(std::uint32_t variable) { return variables_[root(variable)].type; }
    /// False, and nothing changes, if the two have unlike types.
    bool unite(std::uint32_t a, std::uint32_t b) {
        Variable& first = variables_[root(a)];
        Variable& second = variables_[root(b)];
        if (first.type && second.type) return *first.type == *second.type;
        if (second.type) first.type = second.type;
        second.parent = first.parent;
        return true;
    }

private:
    struct Variable {
        const MessageType* type;
        std::uint32_t parent;
        bool inferred;
    };

    std::uint32_t root(std::uint32_t variable) {
        while (variables_[variable].parent != variable) {
            std::uint32_t& parent = variables_[variable].parent;
            parent = variables_[parent].parent;
            variable = parent;
        }
        return variable;
    }

    std::vector<Variable> variables_;
};

}  // namespace devs::detail
