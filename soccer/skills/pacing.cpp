#include <soccer/skills/pacing.hpp>

#include <algorithm>
#include <cmath>

namespace soccer::skills {
namespace {

double harmful_stamina(const ServerParams& server) {
    return std::max(server.recover_dec_thr, server.effort_dec_thr) * server.stamina_max;
}

/// How much capacity is missing for a steady effort until the end of the half.
double capacity_overdraft(const Situation& now) {
    constexpr double steady_spending = 38;  // a cycle
    constexpr int cycles_per_second = 10;
    const int half = now.server->half_time * cycles_per_second;
    if (now.server->stamina_capacity < 0 || half <= 0) return 0;
    return std::max((half - now.body.time % half) * steady_spending - now.body.stamina_capacity, 0.0);
}

}  // namespace

double freshness(const Situation& now) {
    const double floor = harmful_stamina(*now.server);
    const double spare = now.body.stamina - floor - capacity_overdraft(now);
    return std::clamp(spare / std::max(now.server->stamina_max - floor, 1.0), 0.0, 1.0);
}

double affordable_power(const Situation& now, bool urgent) {
    constexpr double reserve = 0.3, ample = 0.7;  // of freshness
    constexpr double jog = 0.25;                  // of full power; it costs less than a cycle restores
    const ServerParams& server = *now.server;
    // Once the capacity is gone nothing more is restored, so there is no recovery left to protect, and the
    // extra stamina that every dash may use is all that keeps the player moving.
    const bool recovering = server.stamina_capacity < 0 || now.body.stamina_capacity > 0;
    const double harmless =
        now.body.stamina - (recovering ? harmful_stamina(server) + 1 : -now.own_type().extra_stamina);
    const double vigour = std::clamp((freshness(now) - reserve) / (ample - reserve), 0.0, 1.0);
    const double wanted = server.max_dash_power * (urgent ? 1 : std::lerp(jog, 1.0, vigour));
    return std::clamp(harmless, 0.0, wanted);
}

}  // namespace soccer::skills
