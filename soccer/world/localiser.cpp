#include <soccer/world/localiser.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace soccer {
namespace {

using PoseBounds = BoundedList<Bound<3>, 2 * landmarks.size() + 1>;

constexpr double direction_tolerance = seen_direction_error / Angle::degrees_per_radian;

/// The rotation that best lays the landmarks as seen over the landmarks as they stand.
std::optional<Angle> face_from_landmarks(const Sighting& sighting, const Game& game) {
    if (sighting.landmarks.size() < 2) return std::nullopt;
    const SeenLandmark& first = sighting.landmarks[0];
    const Vec2 first_seen = Vec2::polar(first.distance, first.direction);
    Vec2 rotation;
    for (const SeenLandmark& other : sighting.landmarks) {
        const Vec2 seen = Vec2::polar(other.distance, other.direction) - first_seen;
        const Vec2 real = own_landmark(other.id, game) - own_landmark(first.id, game);
        rotation += {seen.dot(real), seen.cross(real)};
    }
    return rotation.direction();
}

/// The face by the lines, in the team's coordinates. Which side of a lone line the player stands on takes a landmark.
std::optional<Angle> own_face_from_lines(const Sighting& sighting, const Game& game) {
    const auto face = face_from_lines(sighting);
    if (!face || sighting.landmarks.empty()) return std::nullopt;
    const SeenLandmark& landmark = sighting.landmarks[0];
    const Vec2 position = landmarks[landmark.id].position - Vec2::polar(landmark.distance, *face + landmark.direction);
    const bool inside = std::abs(position.x) < field::half_length && std::abs(position.y) < field::half_width;
    if (!inside && sighting.lines.size() == 1) return std::nullopt;
    return mirrored_for(game.status.side, *face);
}

/// Each landmark bounds the position along the line of sight to it, and position and face together across that line.
/// They are linear in the position, and in the face as long as it stays near `face`.
PoseBounds landmark_bounds(const See& see, const Game& game, double face) {
    constexpr double blur = square(0.001);
    PoseBounds bounds;
    for (const SeenLandmark& seen : see.sighting->landmarks) {
        const Interval range = distance_bounds(seen.distance, game.server->quantize_step_l, see.body.focus.distance);
        const Vec2 along = Vec2::polar(1, radians(face) + seen.direction);
        const Vec2 across = along.perpendicular();
        const Vec2 landmark = own_landmark(seen.id, game);
        const double lever = range.middle();
        bounds.push_back({{-along.x, -along.y, 0}, range + -along.dot(landmark), blur});
        bounds.push_back({{across.x, across.y, lever},
                          Interval::around(across.dot(landmark) + lever * face, lever * direction_tolerance),
                          blur});
    }
    return bounds;
}

}  // namespace

Vec2 own_landmark(LandmarkId id, const Game& game) {
    return mirrored_for(game.status.side, landmark_position(id, *game.server));
}

std::optional<Pose> rough_pose(const Sighting& sighting, const Game& game) {
    auto face = own_face_from_lines(sighting, game);
    if (!face) face = face_from_landmarks(sighting, game);
    if (!face) return std::nullopt;
    const SeenLandmark& nearest =
        *std::min_element(sighting.landmarks.begin(), sighting.landmarks.end(),
                          [](const Seen& a, const Seen& b) { return a.distance < b.distance; });
    return Pose{own_landmark(nearest.id, game) - Vec2::polar(nearest.distance, *face + nearest.direction), *face};
}

PlayerPosition Localiser::update(const See& see, const Game& game) {
    const Movement movement = odometry_.advance(see.body, game);
    const auto rough = see.sighting ? rough_pose(*see.sighting, game) : std::nullopt;
    if (known_) {
        predict(movement, rough ? rough->face : face() + degrees(movement.turn));
    } else if (rough) {
        restart(*rough);
    }
    if (known_ && see.sighting && !see.sighting->landmarks.empty()) correct(see, game, rough);

    const auto& covariance = belief_.covariance;
    return {.cycle = see.cycle(),
            .sighted = see.sighting != nullptr,
            .known = known_,
            .position = {belief_.mean[0], belief_.mean[1]},
            .velocity = sensed_velocity(see.body, face()),
            .body = face() - movement.neck,
            .neck = movement.neck,
            .error = std::sqrt(covariance[0][0] + covariance[1][1]),
            .face_error = std::sqrt(covariance[2][2]) * Angle::degrees_per_radian,
            .age = see.cycle() - sighted_cycle_};
}

/// `best_face` is where the displacement is made linear in the face.
void Localiser::predict(const Movement& movement, Angle best_face) {
    constexpr double face_drift = square(0.01 / Angle::degrees_per_radian);  // keeps the filter from growing too sure
    auto& [x, y, face_radians] = belief_.mean;
    if (movement.placed_at) {
        x = movement.placed_at->x;
        y = movement.placed_at->y;
        belief_.spread_through({{{0, 0, 0}, {0, 0, 0}, {0, 0, 1}}});
    }
    face_radians = (face() + degrees(movement.turn)).radians();
    belief_.covariance[2][2] += square(movement.turn_error / Angle::degrees_per_radian) + face_drift;

    const Vec2 step = movement.displacement.rotated(best_face);
    const Vec2 swing = step.perpendicular();
    const double off_best = (face() - best_face).radians();
    x += step.x + swing.x * off_best;
    y += step.y + swing.y * off_best;
    belief_.spread_through({{{1, 0, swing.x}, {0, 1, swing.y}, {0, 0, 1}}});
    belief_.covariance[0][0] += square(movement.displacement_error);
    belief_.covariance[1][1] += square(movement.displacement_error);
}

void Localiser::correct(const See& see, const Game& game, const std::optional<Pose>& rough) {
    const auto by_lines = own_face_from_lines(*see.sighting, game);
    const auto cut_down = [&] {
        // Near the belief's own number for the face, which may lie just across 180 degrees from the sighting's.
        const double face_guess = belief_.mean[2] + (rough ? (rough->face - face()).radians() : 0);
        PoseBounds bounds = landmark_bounds(see, game, face_guess);
        Bound<3> line{{0, 0, 1}, Interval::around(face_guess, direction_tolerance)};
        bool credible = !by_lines || belief_.apply(line) > 0;
        for (Bound<3>& bound : bounds) credible &= belief_.apply(bound) > 0;
        if (line.precision > 0) belief_.apply(line);
        for (Bound<3>& bound : bounds) {
            if (bound.precision > 0) belief_.apply(bound);
        }
        return credible;
    };
    if (!cut_down() && rough) {
        restart(*rough);
        cut_down();
    }
    sighted_cycle_ = see.cycle();
}

void Localiser::restart(const Pose& pose) {
    constexpr double position_variance = square(1.0);
    constexpr double face_variance = square(3 / Angle::degrees_per_radian);
    belief_ = {{pose.position.x, pose.position.y, pose.face.radians()},
               {{{position_variance, 0, 0}, {0, position_variance, 0}, {0, 0, face_variance}}}};
    known_ = true;
}

}  // namespace soccer
