#pragma once

#include <devs/file/blueprint.hpp>

namespace devs::detail {

/// The effective model as the text of one file, with the given sections.
std::string write_model(const Blueprint& blueprint, std::span<const Member> sections);

}  // namespace devs::detail
