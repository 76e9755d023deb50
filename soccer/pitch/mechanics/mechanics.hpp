#pragma once

#include <soccer/pitch/scene.hpp>
#include <soccer/protocol/commands.hpp>

/// The two halves of the physics of a cycle: the commands take effect, and then everything moves.
namespace soccer::pitch {

/// What each player has sent since the last cycle.
struct Orders {
    Commands commands;
    int malformed = 0;  ///< Datagrams that did not parse to their end.
};
using AllOrders = std::array<Orders, slot_count>;

/// Forgets the last cycle's events and carries out everyone's commands, in a random order as they would arrive on a
/// network. Dashes, turns and kicks wait for move_all().
void carry_out(Scene& scene, const AllOrders& orders, devs::Random& random);

/// Moves the ball and the players by one cycle, collisions included.
void move_all(Scene& scene, devs::Random& random);

// The parts of those two.

void carry_out_body_command(Scene& scene, Player& player, const BodyCommand& command, devs::Random& random);
/// Pushes apart whatever overlaps.
void resolve_collisions(Scene& scene, devs::Random& random);
/// Moves an object by its velocity, bouncing it off a goal post on its way. Returns whether it hit one.
bool travel(physics::Motion& motion, double radius, const ServerParams& server);

}  // namespace soccer::pitch
