#pragma once

#include <soccer/protocol/scanner.hpp>

#include <string>

namespace soccer {

/// The `server_param` message: those of its parameters that bear on play, under the server's names, with the
/// defaults of rcssserver 19. Lengths are in metres and angles in degrees.
struct ServerParams {
    // Ball
    double ball_size = 0.085;
    double ball_decay = 0.94;
    double ball_rand = 0.05;
    double ball_speed_max = 3;
    double ball_accel_max = 2.7;
    double ball_weight = 0.2;
    double stopped_ball_vel = 0.01;

    // The default player; a PlayerType overrides the fields that it shares with this
    double player_size = 0.3;
    double player_decay = 0.4;
    double player_rand = 0.1;
    double player_speed_max = 1.05;
    double player_speed_max_min = 0.75;
    double player_accel_max = 1;
    double player_weight = 60;
    double inertia_moment = 5;

    // Dash and turn
    double dash_power_rate = 0.006;
    double min_dash_power = 0;
    double max_dash_power = 100;
    double min_dash_angle = -180;
    double max_dash_angle = 180;
    double dash_angle_step = 1;
    double side_dash_rate = 0.4;
    double back_dash_rate = 0.7;
    double minmoment = -180;
    double maxmoment = 180;
    double minneckmoment = -180;
    double maxneckmoment = 180;
    double minneckang = -90;
    double maxneckang = 90;

    // Stamina
    double stamina_max = 8000;
    double stamina_inc_max = 45;
    double stamina_capacity = 130600;
    double extra_stamina = 50;
    double recover_init = 1;
    double recover_dec_thr = 0.3;
    double recover_dec = 0.002;
    double recover_min = 0.5;
    double effort_init = 1;
    double effort_dec_thr = 0.3;
    double effort_dec = 0.005;
    double effort_inc_thr = 0.6;
    double effort_inc = 0.01;
    double effort_min = 0.6;

    // Kick
    double minpower = -100;
    double maxpower = 100;
    double kick_power_rate = 0.027;
    double kickable_margin = 0.7;
    double kick_rand = 0.1;

    // Tackle and foul
    double tackle_dist = 2;
    double tackle_back_dist = 0;
    double tackle_width = 1.25;
    double tackle_exponent = 6;
    int tackle_cycles = 10;
    double tackle_power_rate = 0.027;
    double max_tackle_power = 100;
    double max_back_tackle_power = 0;
    double tackle_rand_factor = 2;
    double foul_detect_probability = 0.5;
    double foul_exponent = 10;
    int foul_cycles = 5;
    double red_card_probability = 0;

    // Catch
    double catchable_area_l = 1.2;
    double catchable_area_w = 1;
    double catch_probability = 1;
    int catch_ban_cycle = 5;
    double min_catch_angle = -90;
    double max_catch_angle = 90;
    int goalie_max_moves = 2;

    // Sight, speech and pointing
    double visible_angle = 90;
    double visible_distance = 3;
    double quantize_step = 0.1;
    double quantize_step_l = 0.01;
    double audio_cut_dist = 50;
    int say_msg_size = 10;
    int hear_max = 1;
    int hear_inc = 1;
    int hear_decay = 1;
    int point_to_ban = 5;
    int point_to_duration = 20;
    bool fullstate_l = false;
    bool fullstate_r = false;

    // Wind
    bool wind_none = false;
    bool wind_random = false;
    double wind_force = 0;
    double wind_dir = 0;
    double wind_rand = 0;

    // Rules
    double goal_width = 14.02;
    double ckick_margin = 1;
    bool use_offside = true;
    double offside_active_area_size = 2.5;
    double offside_kick_margin = 9.15;
    bool forbid_kick_off_offside = true;
    bool back_passes = true;
    bool free_kick_faults = true;
    bool proper_goal_kicks = false;
    int max_goal_kicks = 3;
    int drop_ball_time = 100;
    double ball_stuck_area = 3;
    int illegal_defense_number = 0;
    int illegal_defense_duration = 20;
    double illegal_defense_dist_x = 16.5;
    double illegal_defense_width = 40.32;

    // Length of the match; halves are in seconds and waits in cycles
    int half_time = 300;
    int nr_normal_halfs = 2;
    int extra_half_time = 100;
    int nr_extra_halfs = 2;
    bool golden_goal = false;
    bool auto_mode = false;
    int connect_wait = 300;
    int kick_off_wait = 100;
    int game_over_wait = 100;

    // Shoot-out
    bool penalty_shoot_outs = true;
    double pen_dist_x = 42.5;
    double pen_max_goalie_dist_x = 14;
    bool pen_allow_mult_kicks = true;
    int pen_nr_kicks = 5;
    int pen_max_extra_kicks = 5;
    int pen_setup_wait = 70;
    int pen_ready_wait = 10;
    int pen_taken_wait = 150;

    // Timing, in milliseconds
    int simulator_step = 100;
    int recv_step = 10;
    int synch_see_offset = 0;
    int slow_down_factor = 1;
    bool synch_mode = false;

    friend bool operator==(const ServerParams&, const ServerParams&) = default;
};

/// The `player_param` message: the ranges from which the server draws its player types.
struct PlayerParams {
    bool allow_mult_default_type = false;
    double catchable_area_l_stretch_max = 1.3;
    double catchable_area_l_stretch_min = 1;
    double dash_power_rate_delta_max = 0;
    double dash_power_rate_delta_min = 0;
    double effort_max_delta_factor = -0.004;
    double effort_min_delta_factor = -0.004;
    double extra_stamina_delta_max = 50;
    double extra_stamina_delta_min = 0;
    double foul_detect_probability_delta_factor = 0;
    double inertia_moment_delta_factor = 25;
    double kick_power_rate_delta_max = 0;
    double kick_power_rate_delta_min = 0;
    double kick_rand_delta_factor = 1;
    double kickable_margin_delta_max = 0.1;
    double kickable_margin_delta_min = -0.1;
    double new_dash_power_rate_delta_max = 0.0008;
    double new_dash_power_rate_delta_min = -0.0012;
    double new_stamina_inc_max_delta_factor = -6000;
    double player_decay_delta_max = 0.1;
    double player_decay_delta_min = -0.1;
    double player_size_delta_factor = -100;
    double player_speed_max_delta_max = 0;
    double player_speed_max_delta_min = 0;
    int player_types = 18;
    int pt_max = 1;
    int random_seed = -1;
    double stamina_inc_max_delta_factor = 0;
    int subs_max = 3;

    friend bool operator==(const PlayerParams&, const PlayerParams&) = default;
};

/// A `player_type` message. The defaults are type 0.
struct PlayerType {
    int id = 0;
    double player_speed_max = 1.05;
    double stamina_inc_max = 45;
    double player_decay = 0.4;
    double inertia_moment = 5;
    double dash_power_rate = 0.006;
    double player_size = 0.3;
    double kickable_margin = 0.7;
    double kick_rand = 0.1;
    double extra_stamina = 50;
    double effort_max = 1;
    double effort_min = 0.6;
    double kick_power_rate = 0.027;
    double foul_detect_probability = 0.5;
    double catchable_area_l_stretch = 1;
    double unum_far_length = 20;
    double unum_too_far_length = 40;
    double team_far_length = 125.096;
    double team_too_far_length = 125.096;
    double player_max_observation_length = 125.096;
    double ball_vel_far_length = 20;
    double ball_vel_too_far_length = 40;
    double ball_max_observation_length = 125.096;
    double flag_chg_far_length = 20;
    double flag_chg_too_far_length = 40;
    double flag_max_observation_length = 125.096;
    double dist_noise_rate = 0.0125;
    double focus_dist_noise_rate = 0.0125;
    double land_dist_noise_rate = 0.00125;
    double land_focus_dist_noise_rate = 0.00125;

    friend bool operator==(const PlayerType&, const PlayerType&) = default;
};

/// Each reads the `(name value)` pairs that follow the message's name, skipping names that it does not know.
void read_pairs(Scanner& in, ServerParams& params);
void read_pairs(Scanner& in, PlayerParams& params);
void read_pairs(Scanner& in, PlayerType& type);

/// The whole message, as the server sends it.
std::string to_text(const ServerParams& params);
std::string to_text(const PlayerParams& params);
std::string to_text(const PlayerType& type);

}  // namespace soccer
