#pragma once

#include <devs/file/blueprint.hpp>
#include <devs/file/expression.hpp>
#include <devs/file/type_inference.hpp>

namespace devs::detail {

/// Turns a group's couplings, patterned or not, into links between its terminals, and joins their types.
void wire(Group& group, Blueprint& blueprint, TypeInference& types, Substitution& substitution, Problems& problems);

}  // namespace devs::detail
