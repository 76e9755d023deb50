#include <soccer/physics/ball_contact.hpp>
#include <soccer/physics/running.hpp>
#include <soccer/pitch/chance.hpp>
#include <soccer/pitch/mechanics/mechanics.hpp>

#include <algorithm>

namespace soccer::pitch {
namespace {

/// Carries out each kind of body command for one player.
class BodyAction {
public:
    BodyAction(Scene& scene, Player& player, devs::Random& random)
        : scene_{scene}, player_{player}, random_{random}, server_{scene.server()}, type_{*player.type} {}

    void operator()(Turn turn) {
        take(physics::stride(turn, player_.velocity.length(), type_, server_));
        ++player_.counts.turn;
    }

    void operator()(Dash dash) { (*this)(LegDash{dash, dash}); }

    void operator()(const LegDash& dash) {
        take(physics::stride(dash, player_.stamina, type_, server_));
        player_.running = 2;
        ++player_.counts.dash;
    }

    void operator()(Kick kick) {
        player_.doings.kicked = true;
        player_.doings.missed = scene_.mode.stops_clock() || !scene_.can_kick(player_);
        if (player_.doings.missed) return report(Touch::Kind::miss);
        const Vec2 ball = ball_in_body_axes();
        strike(Touch::Kind::kick, physics::kick_acceleration(kick, ball, type_, server_),
               physics::kick_noise(kick.power, ball, scene_.ball.velocity.length(), type_, server_));
        ++player_.counts.kick;
    }

    void operator()(Tackle tackle) {
        player_.tackling = server_.tackle_cycles;
        ++player_.counts.tackle;
        const auto has_ball = [this](const Player& other) {
            return other.side() != player_.side() && scene_.can_kick(other);
        };
        const bool foul = tackle.foul && std::any_of(scene_.players.begin(), scene_.players.end(), has_ball);
        const Vec2 ball = ball_in_body_axes();
        const double chance = physics::tackle_chance(ball, foul, server_);
        if (scene_.mode.stops_clock() || !random_.chance(chance)) return report(Touch::Kind::miss);

        if (foul) {  // the victim lies on the ground instead of the tackler
            player_.tackling = 0;
            for (Player& other : scene_.players) {
                if (has_ball(other)) other.fouled = server_.foul_cycles;
            }
        }
        strike(foul ? Touch::Kind::foul_tackle : Touch::Kind::tackle,
               physics::tackle_acceleration(tackle.direction, ball, server_),
               physics::tackle_noise(chance, scene_.ball.velocity.length(), type_, server_));
    }

    void operator()(Catch attempt) {
        player_.doings.tried_catch = player_.doings.missed = true;
        if (!player_.goalie || player_.catch_ban > 0 || scene_.mode.kind != Mode::play_on) return;
        player_.catch_ban = server_.catch_ban_cycle;
        const double chance = physics::catch_chance(attempt, ball_in_body_axes(), type_, server_);
        if (chance == 0) return;
        ++player_.counts.catches;
        if (random_.chance(chance)) {
            hold();
        } else {
            const Vec2 arms = Vec2::polar(1, player_.body + physics::catch_direction(attempt, server_));
            scene_.ball.acceleration -= arms * (2 * scene_.ball.velocity.dot(arms));
            report(Touch::Kind::parry);
        }
    }

    void operator()(Move move) {
        const bool holding = scene_.holder == player_.slot;
        if (!holding && !scene_.mode.allows_move()) return;
        ++player_.counts.move;
        if (holding && ++player_.moves_since_catch > server_.goalie_max_moves) return say("(error too_many_moves)");
        if (scene_.mode.kind == Mode::before_kick_off && move.target.x >= -type_.player_size) {
            say("(warning moving_to_opponent_field)");
        }
        player_.position = mirrored_for(player_.side(), move.target);
        if (!holding) resolve_collisions(scene_, random_);
    }

private:
    Vec2 ball_in_body_axes() const {
        return physics::in_body_axes(scene_.ball.position, player_.position, player_.body);
    }
    void report(Touch::Kind kind, double force = 0) { scene_.touches.push_back({kind, player_.slot, force}); }
    void say(const char* text) { scene_.answers.push_back({player_.slot, Answer::Kind::text, text}); }

    void take(const physics::Stride& stride) {
        if (stride.cost > 0) player_.acceleration = stride.acceleration.rotated(player_.body);
        player_.turn = degrees(stride.turn * (1 + random_.uniform(-server_.player_rand, server_.player_rand)));
        player_.stamina_spent = stride.cost;
    }

    void strike(Touch::Kind kind, Vec2 in_body_axes, double longest_noise) {
        const Vec2 acceleration = in_body_axes.rotated(player_.body) + noise(longest_noise, random_);
        scene_.ball.acceleration += acceleration;
        scene_.holder.reset();
        report(kind, acceleration.length());
    }

    /// The goalie steps up to the ball and faces it.
    void hold() {
        const Vec2 to_ball = scene_.ball.position - player_.position;
        player_.position = scene_.ball.position - to_ball.with_length(type_.player_size + server_.ball_size);
        player_.body = to_ball.direction();
        player_.velocity = {};
        player_.moves_since_catch = 0;
        player_.doings.missed = false;
        report(Touch::Kind::hold);
    }

    Scene& scene_;
    Player& player_;
    devs::Random& random_;
    const ServerParams& server_;
    const PlayerType& type_;
};

}  // namespace

void carry_out_body_command(Scene& scene, Player& player, const BodyCommand& command, devs::Random& random) {
    std::visit(BodyAction{scene, player, random}, command);
}

}  // namespace soccer::pitch
