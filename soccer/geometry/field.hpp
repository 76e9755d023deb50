#pragma once

/// The measures that are built into the server and are not among its parameters, in metres.
namespace soccer::field {

inline constexpr double half_length = 52.5;
inline constexpr double half_width = 34;
inline constexpr double penalty_area_length = 16.5;
inline constexpr double penalty_area_half_width = 20.16;
inline constexpr double goal_area_length = 5.5;
inline constexpr double goal_area_half_width = 9.16;
inline constexpr double centre_circle_radius = 9.15;
inline constexpr double goal_post_radius = 0.06;
/// How far outside the lines the outer flags stand and players may go.
inline constexpr double margin = 5;
inline constexpr int team_size = 11;

}  // namespace soccer::field
