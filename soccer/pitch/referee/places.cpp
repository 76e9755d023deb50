#include <soccer/pitch/referee/places.hpp>

#include <algorithm>
#include <cmath>

namespace soccer::pitch {
namespace {

constexpr double penalty_area_front = field::half_length - field::penalty_area_length;
constexpr double goal_area_front = field::half_length - field::goal_area_length;
/// Puts a thing that is moved out of a region just beyond its edge.
constexpr double just_beyond = 1e-5;

bool in_goal_area(Vec2 point) {
    return std::abs(point.x) >= goal_area_front && std::abs(point.y) <= field::goal_area_half_width;
}

Vec2 on_circle_towards(Vec2 point, Vec2 centre, double radius) {
    return centre + (point == centre ? Vec2{1, 1} : point - centre).with_length(radius);
}

/// The point of the circle round the ball that is nearest to a player and that players may stand on.
Vec2 clear_place(Vec2 player, Vec2 ball, double radius) {
    constexpr Vec2 limit{field::half_length + field::margin, field::half_width + field::margin};
    Vec2 place = on_circle_towards(player, ball, radius);
    if (std::abs(place.x) > field::half_length && std::abs(place.y) > field::half_width) return ball * 2 - place;
    const auto slide = [radius](double& across, double& along, double ball_across, double ball_along, double edge) {
        if (std::abs(across) <= edge) return;
        across = std::copysign(edge, across);
        const double offset = std::sqrt(std::max(0.0, square(radius) - square(across - ball_across)));
        along = ball_along + std::copysign(offset, along - ball_along);
    };
    slide(place.x, place.y, ball.x, ball.y, limit.x);
    slide(place.y, place.x, ball.y, ball.x, limit.y);
    return place == nearest_on_pitch(place, field::margin) ? place : ball * 2 - place;
}

}  // namespace

bool in_penalty_area(Vec2 point, Side defender, double margin) {
    const double depth = -mirrored_for(defender, point).x;
    return depth >= penalty_area_front - margin && depth <= field::half_length + margin &&
           std::abs(point.y) <= field::penalty_area_half_width + margin;
}

Vec2 nearest_on_pitch(Vec2 point, double margin) {
    return {std::clamp(point.x, -field::half_length - margin, field::half_length + margin),
            std::clamp(point.y, -field::half_width - margin, field::half_width + margin)};
}

Vec2 outside_penalty_area(Vec2 point, Side defender) {
    if (!in_penalty_area(point, defender)) return point;
    return {std::copysign(penalty_area_front - just_beyond, point.x),
            std::copysign(field::penalty_area_half_width + just_beyond, point.y)};
}

Vec2 outside_goal_areas(Vec2 point) {
    return in_goal_area(point) ? Vec2{std::copysign(goal_area_front - just_beyond, point.x), point.y} : point;
}

Vec2 goal_kick_spot(Vec2 ball, Side taker) {
    return {mirrored_for(taker, Vec2{-goal_area_front, 0}).x, std::copysign(field::goal_area_half_width, ball.y)};
}

Vec2 corner_spot(Vec2 ball, Side taker, const ServerParams& server) {
    return {mirrored_for(taker, Vec2{field::half_length - server.ckick_margin, 0}).x,
            std::copysign(field::half_width - server.ckick_margin, ball.y)};
}

Vec2 offside_spot(Vec2 mark, const ServerParams& server) {
    if (std::abs(mark.x) > field::half_length || in_goal_area(mark)) {
        return goal_kick_spot(mark, mark.x < 0 ? Side::left : Side::right);
    }
    return nearest_on_pitch(mark, -server.ckick_margin);
}

void keep_near_pitch(Scene& scene) {
    for (Player& player : scene.players) player.position = nearest_on_pitch(player.position, field::margin);
}

void keep_in_own_halves(Scene& scene, Side kicking_off, devs::Random& random) {
    for (Player& player : scene.players) {
        if (!player.present) continue;
        const double size = player.type->player_size;
        Vec2 own = mirrored_for(player.side(), player.position);
        if (own.x > 0 && scene.mode.kind == Mode::kick_off) {
            own.x = -size;
        } else if (own.x > 0) {
            own.x = random.uniform(-field::half_length, 0);
            own.y = random.uniform(-field::half_width, field::half_width);
        }
        const double clear = field::centre_circle_radius + size;
        if (player.side() != kicking_off && own.length() < clear) {
            own = own == Vec2{} ? Vec2{-clear, 0} : own.with_length(clear);
        }
        player.position = mirrored_for(player.side(), own);
    }
}

void keep_from_ball(Scene& scene, Side side) {
    const Mode mode = scene.mode.kind;
    const Vec2 ball = scene.ball.position;
    // Before an indirect free kick near their goal the defenders may stand closer, and anywhere on the goal line.
    const bool near_goal =
        mode == Mode::back_pass || (mode == Mode::foul_charge && in_penalty_area(ball, side, scene.server().ball_size));
    const bool goal_line_free =
        mode == Mode::back_pass || mode == Mode::foul_charge || mode == Mode::indirect_free_kick;
    for (Player& player : scene.players) {
        if (!player.present || player.side() != side) continue;
        const double radius =
            (near_goal ? field::goal_area_length : field::centre_circle_radius) + player.type->player_size;
        if (distance_squared(player.position, ball) > square(radius)) continue;
        if (goal_line_free && std::abs(player.position.x) >= field::half_length) continue;

        Vec2 place = clear_place(player.position, ball, radius + just_beyond);
        if (goal_line_free && std::abs(place.x) > field::half_length) {
            const double line = std::copysign(field::half_length, place.x);
            place = {line, std::lerp(ball.y, place.y, (line - ball.x) / (place.x - ball.x))};
        }
        player.position = place;
        player.velocity = player.acceleration = {};
    }
}

void keep_from_penalty_area(Scene& scene, Side defender) {
    for (Player& player : scene.players) {
        const double size = player.type->player_size;
        if (player.side() == defender || !in_penalty_area(player.position, defender, size)) continue;
        Vec2& place = player.position;
        const double to_front = std::abs(place.x) - (penalty_area_front - size);
        const double to_back = field::half_length + size - std::abs(place.x);
        const double to_side = field::penalty_area_half_width + size - std::abs(place.y);
        if (to_side < std::min(to_front, to_back)) {
            place.y += std::copysign(to_side, place.y);
        } else {
            place.x -= std::copysign(to_front, place.x);
        }
    }
}

void keep_behind_mark(Scene& scene, Side offender, Vec2 mark) {
    const double line = mirrored_for(offender, mark).x;
    for (Player& player : scene.players) {
        if (!player.present || player.side() != offender) continue;
        Vec2 own = mirrored_for(offender, player.position);
        if (own.x <= line) continue;
        own = nearest_on_pitch({line - scene.server().offside_kick_margin, own.y});
        player.position = mirrored_for(offender, own);
    }
}

}  // namespace soccer::pitch
