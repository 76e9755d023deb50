#pragma once

#include <soccer/protocol/params.hpp>

#include <algorithm>

namespace soccer::physics {

struct Stamina {
    double level = 0;
    double effort = 1;    ///< Scales every dash.
    double recovery = 1;  ///< Scales the gain in each cycle. What it loses stays lost for the half.
    double capacity = 0;  ///< What is left to be gained in this half.
};

/// At the start of a half.
constexpr Stamina fresh_stamina(const PlayerType& type, const ServerParams& server) {
    return {server.stamina_max, type.effort_max, server.recover_init, server.stamina_capacity};
}

/// The most that a dash can spend.
constexpr double spendable(const Stamina& stamina, const PlayerType& type) {
    return stamina.level + type.extra_stamina;
}

/// One cycle later, in which a dash cost `spent`.
constexpr Stamina step(Stamina stamina, double spent, const PlayerType& type, const ServerParams& server) {
    stamina.level = std::max(0.0, stamina.level - spent);
    if (stamina.level <= server.recover_dec_thr * server.stamina_max) {
        stamina.recovery = std::max(server.recover_min, stamina.recovery - server.recover_dec);
    }
    if (stamina.level <= server.effort_dec_thr * server.stamina_max) {
        stamina.effort = std::max(type.effort_min, stamina.effort - server.effort_dec);
    }
    if (stamina.level >= server.effort_inc_thr * server.stamina_max) {
        stamina.effort = std::min(type.effort_max, stamina.effort + server.effort_inc);
    }
    double gain = std::min(stamina.recovery * type.stamina_inc_max, server.stamina_max - stamina.level);
    if (server.stamina_capacity >= 0) {  // a negative capacity means no limit
        gain = std::min(gain, stamina.capacity);
        stamina.capacity -= gain;
    }
    stamina.level += gain;
    return stamina;
}

}  // namespace soccer::physics
