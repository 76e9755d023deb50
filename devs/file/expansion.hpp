#pragma once

#include <devs/file/blueprint.hpp>
#include <devs/file/includes.hpp>
#include <devs/file/overrides.hpp>

namespace devs::detail {

/// The first pass: fills the blueprint with groups and parts, following includes, making the copies of arrays and
/// applying parameters and overrides. It builds no model. Throws if it cannot go on, as when a limit is passed.
void expand(SourceFile& top, const Overrides& overrides, Includes& includes, Blueprint& blueprint, Problems& problems);

}  // namespace devs::detail
