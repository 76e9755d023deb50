#pragma once

#include <soccer/geometry/vec2.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace soccer::tactics {

enum class Role : std::uint8_t { keeper, back, midfielder, forward };
enum class Phase : std::uint8_t { attack, defence };

/// Where the ten outfield players stand, for each position of the ball.
class Formation {
public:
    /// The place is at (x, y + pull * the ball's y).
    struct Station {
        double x = 0;
        double y = 0;
        double pull = 0;
    };
    struct Place {
        std::string name;
        Role role = Role::midfielder;
        Vec2 kick_off;
        std::vector<Station> attack;  ///< One for each ball_x, as is the next.
        std::vector<Station> defence;
    };

    /// The built-in one, formations/4-3-3.json.
    Formation();
    /// Throws std::invalid_argument, naming `source`, the place in the text and the cause.
    Formation(std::string_view json, std::string_view source);

    /// Ten, in the order in which they get the fastest players.
    const std::vector<Place>& places() const { return places_; }
    Vec2 home(const Place& place, Phase phase, Vec2 ball) const;

private:
    std::vector<double> ball_x_;
    std::vector<Place> places_;
};

}  // namespace soccer::tactics
