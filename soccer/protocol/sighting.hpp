#pragma once

#include <soccer/geometry/field.hpp>
#include <soccer/protocol/bounded_list.hpp>
#include <soccer/protocol/landmarks.hpp>

#include <optional>

namespace soccer {

/// How a seen object moves relative to the observer, in a cycle.
struct SeenChange {
    double distance = 0;
    double degrees = 0;
};

/// Where something appears, quantised as the server sent it.
struct Seen {
    double distance = 0;
    Angle direction;  ///< From the face.
    std::optional<SeenChange> change;
};

struct SeenLandmark : Seen {
    LandmarkId id = 0;
};

/// `(F)` or `(G)`: a landmark that is close but outside the view cone.
struct SeenNearbyLandmark : Seen {
    bool goal = false;
};

/// The distance is along the gaze, and the direction is that of the line itself.
struct SeenLine : Seen {
    Line line = Line::left;
};

enum class Team : std::uint8_t { unknown, ours, theirs };

struct SeenPlayer : Seen {
    Team team = Team::unknown;
    int unum = 0;  ///< 0 when it cannot be read.
    bool goalie = false;
    bool tackling = false;
    bool kicked = false;        ///< It tried to kick in the last cycle.
    std::optional<Angle> body;  ///< From the observer's face, as are the next two.
    std::optional<Angle> face;
    std::optional<Angle> pointing;
};

/// A `see` message.
struct Sighting {
    int time = 0;
    BoundedList<SeenLandmark, soccer::landmarks.size()> landmarks;
    BoundedList<SeenNearbyLandmark, 4> nearby_landmarks;
    BoundedList<SeenLine, 4> lines;
    std::optional<Seen> ball;
    BoundedList<SeenPlayer, 2 * field::team_size> players;

    std::size_t object_count() const {
        return landmarks.size() + nearby_landmarks.size() + lines.size() + (ball ? 1 : 0) + players.size();
    }
};

}  // namespace soccer
