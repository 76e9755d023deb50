#pragma once

#include <soccer/protocol/landmarks.hpp>
#include <soccer/protocol/quantisation.hpp>
#include <soccer/protocol/sense_body.hpp>

#include <fmt/format.h>

#include <string>

/// Datagrams as the server words them, for a player whose true state a test makes up.
namespace server_text {

struct Body {
    int time = 0;
    std::string_view width = "narrow";
    double speed = 0;
    int speed_direction = 0;
    int neck = 0;
    soccer::CommandCounts counts;
    std::string_view collision = "none";
};

inline std::string sense_body(const Body& body) {
    const auto& counts = body.counts;
    return fmt::format(
        "(sense_body {} (view_mode high {}) (stamina 8000 1 130600) (speed {:.2f} {}) (head_angle {}) (kick {}) "
        "(dash {}) (turn {}) (say 0) (turn_neck {}) (catch 0) (move {}) (change_view 0) (change_focus 0) "
        "(arm (movable 0) (expires 0) (target 0 0) (count 0)) (focus (target none) (count 0)) "
        "(tackle (expires 0) (count 0)) (collision {}) (foul (charged 0) (card none)) (focus_point 0 0))",
        body.time, body.width, body.speed, body.speed_direction, body.neck, counts.kick, counts.dash, counts.turn,
        counts.turn_neck, counts.move, body.collision);
}

/// A narrow view, in the server's coordinates.
struct Eye {
    soccer::Vec2 position;
    soccer::Angle face;

    /// Empty if the object is outside the cone.
    std::string object(std::string_view name, soccer::Vec2 place, double log_step = 0.1,
                       std::optional<soccer::Vec2> relative_velocity = {}) const {
        const soccer::Vec2 offset = place - position;
        const soccer::Angle direction = offset.direction() - face;
        if (direction.abs() >= 30) return {};
        const double range = offset.length();
        const double seen = soccer::seen_distance(range, log_step);
        std::string text = fmt::format(" (({}) {:.1f} {:.0f}", name, seen, direction.degrees());
        if (relative_velocity) {
            const soccer::Vec2 shares = relative_velocity->rotated(-offset.direction()) / range;
            text += fmt::format(" {:.3f} {:.1f}", seen * soccer::quantise(shares.x, 0.02),
                                shares.y * soccer::Angle::degrees_per_radian);
        }
        return text + ")";
    }

    std::string see(int time, std::string_view moving_objects = {}) const {
        std::string text = fmt::format("(see {}", time);
        for (const soccer::Landmark& landmark : soccer::landmarks)
            text += object(landmark.name, landmark.position, 0.01);
        return text.append(moving_objects) + ")";
    }
};

}  // namespace server_text
