#pragma once

#include <devs/random.hpp>
#include <soccer/protocol/params.hpp>

#include <vector>

namespace soccer::pitch {

/// What stays the same for a whole match, and is told to each player that joins.
struct Conditions {
    ServerParams server;
    PlayerParams ranges;
    std::vector<PlayerType> types;
};

/// The official server's defaults, with player types drawn as it draws them. Unless it is `noisy`, nothing disturbs
/// motion, turns and kicks.
Conditions draw_conditions(devs::Random& random, bool noisy = true);

}  // namespace soccer::pitch
