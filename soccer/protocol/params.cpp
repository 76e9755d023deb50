#include <soccer/protocol/number_text.hpp>
#include <soccer/protocol/params.hpp>

#include <algorithm>
#include <span>
#include <type_traits>
#include <variant>

namespace soccer {
namespace {

template <class Params>
struct NamedParam {
    std::string_view name;
    std::variant<double Params::*, int Params::*, bool Params::*> member;
};

// clang-format off
#define PARAM(name) {#name, &Params::name}
template <class Params = ServerParams>
constexpr NamedParam<Params> server_param_names[] = {
    PARAM(ball_size), PARAM(ball_decay), PARAM(ball_rand), PARAM(ball_speed_max), PARAM(ball_accel_max),
    PARAM(ball_weight), PARAM(stopped_ball_vel), PARAM(player_size), PARAM(player_decay), PARAM(player_rand),
    PARAM(player_speed_max), PARAM(player_speed_max_min), PARAM(player_accel_max), PARAM(player_weight),
    PARAM(inertia_moment), PARAM(dash_power_rate), PARAM(min_dash_power), PARAM(max_dash_power),
    PARAM(min_dash_angle), PARAM(max_dash_angle), PARAM(dash_angle_step), PARAM(side_dash_rate),
    PARAM(back_dash_rate), PARAM(minmoment), PARAM(maxmoment), PARAM(minneckmoment), PARAM(maxneckmoment),
    PARAM(minneckang), PARAM(maxneckang), PARAM(stamina_max), PARAM(stamina_inc_max), PARAM(stamina_capacity),
    PARAM(extra_stamina), PARAM(recover_init), PARAM(recover_dec_thr), PARAM(recover_dec), PARAM(recover_min),
    PARAM(effort_init), PARAM(effort_dec_thr), PARAM(effort_dec), PARAM(effort_inc_thr), PARAM(effort_inc),
    PARAM(effort_min), PARAM(minpower), PARAM(maxpower), PARAM(kick_power_rate), PARAM(kickable_margin),
    PARAM(kick_rand), PARAM(tackle_dist), PARAM(tackle_back_dist), PARAM(tackle_width), PARAM(tackle_exponent),
    PARAM(tackle_cycles), PARAM(tackle_power_rate), PARAM(max_tackle_power), PARAM(max_back_tackle_power),
    PARAM(tackle_rand_factor), PARAM(foul_detect_probability), PARAM(foul_exponent), PARAM(foul_cycles),
    PARAM(red_card_probability), PARAM(catchable_area_l), PARAM(catchable_area_w), PARAM(catch_probability),
    PARAM(catch_ban_cycle), PARAM(min_catch_angle), PARAM(max_catch_angle), PARAM(goalie_max_moves),
    PARAM(visible_angle), PARAM(visible_distance), PARAM(quantize_step), PARAM(quantize_step_l),
    PARAM(audio_cut_dist), PARAM(say_msg_size), PARAM(hear_max), PARAM(hear_inc), PARAM(hear_decay),
    PARAM(point_to_ban), PARAM(point_to_duration), PARAM(fullstate_l), PARAM(fullstate_r), PARAM(wind_none),
    PARAM(wind_random), PARAM(wind_force), PARAM(wind_dir), PARAM(wind_rand), PARAM(goal_width),
    PARAM(ckick_margin), PARAM(use_offside), PARAM(offside_active_area_size), PARAM(offside_kick_margin),
    PARAM(forbid_kick_off_offside), PARAM(back_passes), PARAM(free_kick_faults), PARAM(proper_goal_kicks),
    PARAM(max_goal_kicks), PARAM(drop_ball_time), PARAM(ball_stuck_area), PARAM(illegal_defense_number),
    PARAM(illegal_defense_duration), PARAM(illegal_defense_dist_x), PARAM(illegal_defense_width), PARAM(half_time),
    PARAM(nr_normal_halfs), PARAM(extra_half_time), PARAM(nr_extra_halfs), PARAM(golden_goal), PARAM(auto_mode),
    PARAM(connect_wait), PARAM(kick_off_wait), PARAM(game_over_wait), PARAM(penalty_shoot_outs), PARAM(pen_dist_x),
    PARAM(pen_max_goalie_dist_x), PARAM(pen_allow_mult_kicks), PARAM(pen_nr_kicks), PARAM(pen_max_extra_kicks),
    PARAM(pen_setup_wait), PARAM(pen_ready_wait), PARAM(pen_taken_wait), PARAM(simulator_step), PARAM(recv_step),
    PARAM(synch_see_offset), PARAM(slow_down_factor), PARAM(synch_mode),
};
template <class Params = PlayerParams>
constexpr NamedParam<Params> player_param_names[] = {
    PARAM(allow_mult_default_type), PARAM(catchable_area_l_stretch_max), PARAM(catchable_area_l_stretch_min),
    PARAM(dash_power_rate_delta_max), PARAM(dash_power_rate_delta_min), PARAM(effort_max_delta_factor),
    PARAM(effort_min_delta_factor), PARAM(extra_stamina_delta_max), PARAM(extra_stamina_delta_min),
    PARAM(foul_detect_probability_delta_factor), PARAM(inertia_moment_delta_factor),
    PARAM(kick_power_rate_delta_max), PARAM(kick_power_rate_delta_min), PARAM(kick_rand_delta_factor),
    PARAM(kickable_margin_delta_max), PARAM(kickable_margin_delta_min), PARAM(new_dash_power_rate_delta_max),
    PARAM(new_dash_power_rate_delta_min), PARAM(new_stamina_inc_max_delta_factor), PARAM(player_decay_delta_max),
    PARAM(player_decay_delta_min), PARAM(player_size_delta_factor), PARAM(player_speed_max_delta_max),
    PARAM(player_speed_max_delta_min), PARAM(player_types), PARAM(pt_max), PARAM(random_seed),
    PARAM(stamina_inc_max_delta_factor), PARAM(subs_max),
};
template <class Params = PlayerType>
constexpr NamedParam<Params> player_type_names[] = {
    PARAM(id), PARAM(player_speed_max), PARAM(stamina_inc_max), PARAM(player_decay), PARAM(inertia_moment),
    PARAM(dash_power_rate), PARAM(player_size), PARAM(kickable_margin), PARAM(kick_rand), PARAM(extra_stamina),
    PARAM(effort_max), PARAM(effort_min), PARAM(kick_power_rate), PARAM(foul_detect_probability),
    PARAM(catchable_area_l_stretch), PARAM(unum_far_length), PARAM(unum_too_far_length), PARAM(team_far_length),
    PARAM(team_too_far_length), PARAM(player_max_observation_length), PARAM(ball_vel_far_length),
    PARAM(ball_vel_too_far_length), PARAM(ball_max_observation_length), PARAM(flag_chg_far_length),
    PARAM(flag_chg_too_far_length), PARAM(flag_max_observation_length), PARAM(dist_noise_rate),
    PARAM(focus_dist_noise_rate), PARAM(land_dist_noise_rate), PARAM(land_focus_dist_noise_rate),
};
#undef PARAM
// clang-format on

template <class Params>
void read_named(Scanner& in, Params& params, std::span<const NamedParam<Params>> names) {
    while (in.accept('(')) {
        const std::string_view name = in.word();
        const auto known = std::find_if(names.begin(), names.end(), [&](auto& param) { return param.name == name; });
        if (known == names.end()) {
            in.skip_list();
            continue;
        }
        const double value = in.number();
        std::visit([&](auto member) { params.*member = static_cast<std::decay_t<decltype(params.*member)>>(value); },
                   known->member);
        in.close();
    }
}

/// Forecasts divide by these and raise them to powers, so outside these bounds they would run away.
void check_motion(Scanner& in, double decay, double top_speed) {
    constexpr double least = 0.001, fastest = 100;
    if (decay < least || decay > 1 - least || top_speed < least || top_speed > fastest) in.fail();
}

template <class Params>
std::string write_named(std::string_view message, const Params& params, std::span<const NamedParam<Params>> names) {
    constexpr int decimals = 9;
    std::string out = "(";
    out.append(message).append(" ");
    for (const auto& param : names) {
        out.append("(").append(param.name).append(" ");
        std::visit([&](auto member) { append_number(out, params.*member, decimals); }, param.member);
        out += ')';
    }
    return out += ')';
}

}  // namespace

void read_pairs(Scanner& in, ServerParams& params) {
    read_named<ServerParams>(in, params, server_param_names<>);
    check_motion(in, params.ball_decay, params.ball_speed_max);
}

void read_pairs(Scanner& in, PlayerParams& params) { read_named<PlayerParams>(in, params, player_param_names<>); }

void read_pairs(Scanner& in, PlayerType& type) {
    read_named<PlayerType>(in, type, player_type_names<>);
    check_motion(in, type.player_decay, type.player_speed_max);
}

std::string to_text(const ServerParams& params) {
    return write_named<ServerParams>("server_param", params, server_param_names<>);
}
std::string to_text(const PlayerParams& params) {
    return write_named<PlayerParams>("player_param", params, player_param_names<>);
}
std::string to_text(const PlayerType& type) {
    return write_named<PlayerType>("player_type", type, player_type_names<>);
}

}  // namespace soccer
