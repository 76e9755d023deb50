#pragma once

#include <devs/random.hpp>
#include <devs/time.hpp>

#include <optional>
#include <string>
#include <vector>

/// Random hierarchies as plain data, from which the reference simulator and the engine each build their own models.
namespace oracle {

using Id = std::uint64_t;
using Token = std::uint64_t;

/// Every model has this many inputs and this many outputs.
inline constexpr int port_count = 2;
/// In a link, the coupled model that declares it.
inline constexpr Id self = 0;

inline std::uint64_t mix(std::uint64_t a, std::uint64_t b) { return devs::Random{a * 31 + b}(); }

struct Link {
    Id from;
    int from_port;
    Id to;
    int to_port;
    std::uint64_t translation;  ///< Zero for none.

    std::optional<Token> carry(Token token) const;
    bool joins_same_ports(const Link& other) const;
};

enum class Timers { tied, nanoseconds_to_days };
enum class Selection { none, list, function };

/// What kind of hierarchy to draw.
struct Shape {
    int depth = 3;
    int min_width = 1;  ///< Of one coupled model on the way down; the others are narrow.
    int max_width = 4;
    Timers timers = Timers::tied;
    bool classic = false;
    bool dynamic = false;
};

struct Blueprint {
    Id id = 0;
    Shape shape;
    bool atomic = true;
    bool dynamic = false;
    bool inside_dynamic = false;
    std::vector<Blueprint> components;
    std::vector<Link> links;
    Selection selection = Selection::none;
    std::vector<Id> priority;

    /// The Select function: an index into the imminent components, which come as declared.
    std::size_t pick(const std::vector<Id>& imminent, devs::Time now) const;
};

/// One change of structure, to be made in the order of the members.
struct Change {
    std::vector<Link> cut;
    std::vector<Id> removed;
    std::vector<Blueprint> added;
    std::vector<Link> joined;
};

struct Input {
    devs::Time time;
    bool after_the_instant;  ///< It comes when every step at its time has run, instead of before the first.
    int port;
    Token token;
};

struct Scenario {
    Blueprint top;
    std::vector<Input> inputs;
};

Scenario draw_scenario(std::uint64_t seed, Shape shape);
/// Draws a change to a dynamic model, and makes it in `model`.
Change draw_change(Blueprint& model, devs::Random& random);
devs::Duration draw_lifetime(devs::Random& random, Timers timers, devs::Time now);

}  // namespace oracle
