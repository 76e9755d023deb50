#pragma once

#include <devs/registry.hpp>

namespace soccer::pitch {

/// The name under which model files can include the coupled pitch.
inline constexpr const char* pitch_file = "soccer/pitch/pitch.json";

/// Adds the pitch's three component types, its Scene message and its model file.
void register_pitch(devs::Registry& registry);

}  // namespace soccer::pitch
