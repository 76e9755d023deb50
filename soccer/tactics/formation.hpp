#pragma once

#include <devs/params.hpp>
#include <soccer/geometry/vec2.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace soccer::tactics {

enum class Role : std::uint8_t { keeper, back, midfielder, forward };
enum class Phase : std::uint8_t { attack, defence };

/// The content of formations/4-3-3.json.
std::string_view default_formation_text();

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

    static constexpr std::size_t most_columns = 200;

    /// The built-in one.
    Formation();
    /// From the content of a formation file, through which it also reports mistakes.
    explicit Formation(const devs::Params& description);

    /// Ten, in the order in which they get the fastest players.
    const std::vector<Place>& places() const { return places_; }
    Vec2 home(const Place& place, Phase phase, Vec2 ball) const;

private:
    std::vector<double> ball_x_;
    std::vector<Place> places_;
};

}  // namespace soccer::tactics
