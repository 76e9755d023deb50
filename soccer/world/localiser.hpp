#pragma once

#include <soccer/world/game.hpp>
#include <soccer/world/gaussian.hpp>
#include <soccer/world/odometry.hpp>
#include <soccer/world/positions.hpp>
#include <soccer/world/senses.hpp>

#include <optional>

namespace soccer {

struct Pose {
    Vec2 position;
    Angle face;
};

/// Where a landmark stands, in the team's coordinates.
Vec2 own_landmark(LandmarkId id, const Game& game);

/// The pose that one sighting gives by itself, to within a few decimetres, in the team's coordinates.
/// It takes a landmark and either a line or a second landmark.
std::optional<Pose> rough_pose(const Sighting& sighting, const Game& game);

/// Finds the player itself. A filter over x, y and the face's direction moves by odometry, and is cut down to the
/// exact bounds of every landmark and line that is seen. When they contradict it, it starts afresh from the sighting.
class Localiser {
public:
    PlayerPosition update(const See& see, const Game& game);

private:
    void predict(const Movement& movement, Angle face);
    void correct(const See& see, const Game& game, const std::optional<Pose>& rough);
    void restart(const Pose& pose);
    Angle face() const { return radians(belief_.mean[2]); }

    Odometry odometry_;
    Gaussian<3> belief_;  ///< x, y, and the face in radians.
    bool known_ = false;
    int sighted_cycle_ = 0;
};

}  // namespace soccer
