#include <soccer/pitch/conditions.hpp>

#include <soccer/physics/running.hpp>

namespace soccer::pitch {
namespace {

/// Each draw trades one ability for another.
PlayerType draw_player_type(const PlayerParams& ranges, devs::Random& random) {
    PlayerType type;
    const double glide = random.uniform(ranges.player_decay_delta_min, ranges.player_decay_delta_max);
    type.player_decay += glide;
    type.inertia_moment += glide * ranges.inertia_moment_delta_factor;

    const double thrust = random.uniform(ranges.new_dash_power_rate_delta_min, ranges.new_dash_power_rate_delta_max);
    type.dash_power_rate += thrust;
    type.stamina_inc_max += thrust * ranges.new_stamina_inc_max_delta_factor;

    const double reach = random.uniform(ranges.kickable_margin_delta_min, ranges.kickable_margin_delta_max);
    type.kickable_margin += reach;
    type.kick_rand += reach * ranges.kick_rand_delta_factor;

    const double reserve = random.uniform(ranges.extra_stamina_delta_min, ranges.extra_stamina_delta_max);
    type.extra_stamina += reserve;
    type.effort_max += reserve * ranges.effort_max_delta_factor;
    type.effort_min += reserve * ranges.effort_min_delta_factor;

    type.catchable_area_l_stretch =
        random.uniform(ranges.catchable_area_l_stretch_min, ranges.catchable_area_l_stretch_max);
    return type;
}

}  // namespace

Conditions draw_conditions(devs::Random& random, bool noisy) {
    Conditions conditions{.types = {PlayerType{}}};
    ServerParams& server = conditions.server;
    server.auto_mode = true;
    server.nr_extra_halfs = 0;
    server.penalty_shoot_outs = false;

    while (std::ssize(conditions.types) < conditions.ranges.player_types) {
        PlayerType type = draw_player_type(conditions.ranges, random);
        type.id = static_cast<int>(conditions.types.size());
        const double speed = physics::top_speed(type.effort_max, type, server);
        if (speed > server.player_speed_max_min && speed < type.player_speed_max) conditions.types.push_back(type);
    }
    if (!noisy) {
        server.ball_rand = server.player_rand = server.kick_rand = 0;
        for (PlayerType& type : conditions.types) type.kick_rand = 0;
    }
    return conditions;
}

}  // namespace soccer::pitch
