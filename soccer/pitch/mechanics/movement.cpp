#include <soccer/pitch/chance.hpp>
#include <soccer/pitch/mechanics/mechanics.hpp>

#include <utility>

namespace soccer::pitch {
namespace {

/// Returns whether the object hit a post.
bool advance(physics::Motion& motion, Vec2 acceleration, const physics::Dynamics& dynamics, const ServerParams& server,
             devs::Random& random) {
    motion.velocity = physics::accelerated(motion.velocity, acceleration, dynamics);
    motion.velocity += noise(dynamics.noise * motion.velocity.length(), random);
    const bool hit_post = travel(motion, dynamics.radius, server);
    motion.velocity *= dynamics.decay;
    return hit_post;
}

void advance_player(Player& player, const Scene& scene, devs::Random& random) {
    const ServerParams& server = scene.server();
    const Vec2 acceleration = std::exchange(player.acceleration, {});
    if (scene.mode.kind == Mode::before_kick_off) {
        player.velocity = {};
    } else {
        player.doings.hit_post =
            advance(player, acceleration, physics::player_dynamics(*player.type, server), server, random);
    }
    player.body += std::exchange(player.turn, {});
    player.stamina = physics::step(player.stamina, std::exchange(player.stamina_spent, 0), *player.type, server);
    for (int* cycles_left :
         {&player.tackling, &player.fouled, &player.catch_ban, &player.pointing, &player.arm_locked, &player.running}) {
        if (*cycles_left > 0) --*cycles_left;
    }
}

}  // namespace

void move_all(Scene& scene, devs::Random& random) {
    const ServerParams& server = scene.server();
    for (Player& player : scene.players) {
        if (player.present) advance_player(player, scene, random);
    }
    if (scene.mode.kind == Mode::before_kick_off) return;

    advance(scene.ball, std::exchange(scene.ball.acceleration, {}), physics::ball_dynamics(server), server, random);
    resolve_collisions(scene, random);
    if (scene.holder) {
        const Player& goalie = scene.players[*scene.holder];
        scene.ball.position = goalie.position + Vec2::polar(goalie.type->player_size + server.ball_size, goalie.body);
    }
}

}  // namespace soccer::pitch
