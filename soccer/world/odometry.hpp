#pragma once

#include <soccer/protocol/sense_body.hpp>
#include <soccer/world/game.hpp>

#include <optional>

namespace soccer {

/// How the player has moved between two cycles, by its own senses and the commands that were carried out.
/// Errors are standard deviations.
struct Movement {
    std::optional<Vec2> placed_at;  ///< By a `move`, in the team's coordinates; the displacement follows it.
    double turn = 0;                ///< Of the face, in degrees: body and neck together.
    double turn_error = 0;
    Vec2 displacement;              ///< In the axes of the new face: +x is along the gaze.
    double displacement_error = 0;  ///< Metres, along each axis.
    Angle neck;                     ///< Sharper than the sensed one, where the commands allow.
};

/// The motion model of a localiser. Give it every cycle's SenseBody in order.
class Odometry {
public:
    /// A second call for the same cycle gives no movement.
    Movement advance(const SenseBody& body, const Game& game);

private:
    void follow_neck(const SenseBody& body, const ServerParams& server, Movement& movement);

    std::optional<SenseBody> last_;
    Angle neck_;
    double neck_error_ = 0;
};

}  // namespace soccer
