#pragma once

#include <soccer/pitch/scene.hpp>

/// Where the referee puts the ball and the players.
namespace soccer::pitch {

/// In the area that `defender` defends, or no further outside it than `margin`.
bool in_penalty_area(Vec2 point, Side defender, double margin = 0);
Vec2 nearest_on_pitch(Vec2 point, double margin = 0);
/// A point inside the penalty area goes to its nearer front corner.
Vec2 outside_penalty_area(Vec2 point, Side defender);
/// A point inside either goal area goes straight out to its front edge.
Vec2 outside_goal_areas(Vec2 point);
Vec2 goal_kick_spot(Vec2 ball, Side taker);
Vec2 corner_spot(Vec2 ball, Side taker, const ServerParams& server);
/// The spot for an offside by a player who was marked at `mark`.
Vec2 offside_spot(Vec2 mark, const ServerParams& server);

void keep_near_pitch(Scene& scene);
/// Puts everyone in their own half, and those who do not kick off outside the centre circle.
void keep_in_own_halves(Scene& scene, Side kicking_off, devs::Random& random);
void keep_from_ball(Scene& scene, Side side);
void keep_from_penalty_area(Scene& scene, Side defender);
/// Sends the offenders back behind the line on which one of them was offside.
void keep_behind_mark(Scene& scene, Side offender, Vec2 mark);

}  // namespace soccer::pitch
