#pragma once

#include <devs/model_file.hpp>
#include <soccer/geometry/field.hpp>

#include <string>
#include <vector>

namespace soccer {

/// Loads a coupled model of `players` agents from one agent file, each with a `Connection`. They are named player1 and
/// connection1 onwards. Its inputs are in1 and link1 onwards, and its outputs out1, GameStatus1, ServerSetting1,
/// SenseBody1, Reply1, Traffic1 and Parting1 onwards. Overrides are relative to this model.
devs::LoadedModel load_team(const std::string& agent_file, int players, const devs::Registry& registry,
                            const std::vector<std::string>& overrides);

}  // namespace soccer
