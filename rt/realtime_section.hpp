#pragma once

#include <devs/model_file.hpp>
#include <rt/executor.hpp>

namespace rt {

/// Lets a model file have a "realtime" section, and checks it while the file loads.
void add_realtime_section(devs::Registry& registry);

/// The defaults, changed as the file's "realtime" section says.
ExecutorOptions realtime_options(const devs::ModelFile& file);
/// Gives the executor's outputs the lifetimes under "expiry" in that section.
void apply_expiries(Executor& executor, const devs::ModelFile& file);

}  // namespace rt
