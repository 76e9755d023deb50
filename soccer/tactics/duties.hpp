#pragma once

#include <soccer/tactics/reading.hpp>

#include <optional>

/// How the players share out their work. Each player works out everyone's duty from its own view, and does its own.
namespace soccer::tactics {

/// Who stands in the way of the opponent with the ball, and where.
struct Block {
    const Figure* blocker = nullptr;  ///< Null if nobody is known.
    Vec2 place;
};

Block plan_block(const Reading& reading);

/// The opponent that this player marks, if any. `busy` has another duty.
const Figure* opponent_to_mark(const Reading& reading, const Figure* busy);

/// How many outfield teammates are surely nearer to the ball. At our restarts, 0 takes it and 1 comes short.
int teammates_nearer_ball(const Reading& reading);

/// The nearest place to `wanted` that the rules allow in this play mode.
Vec2 lawful_place(const Reading& reading, Vec2 wanted);

}  // namespace soccer::tactics
