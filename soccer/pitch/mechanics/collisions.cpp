#include <soccer/pitch/chance.hpp>
#include <soccer/pitch/mechanics/mechanics.hpp>

#include <bitset>
#include <cmath>

namespace soccer::pitch {
namespace {

constexpr int most_separating_passes = 10;
/// Keeps objects that were parted from counting as overlapping again through rounding.
constexpr double clearance = 1e-10;

/// The places to which its collisions of one pass would push an object. It goes to their mean.
struct Pushes {
    Vec2 sum;
    int count = 0;

    void add(Vec2 place) {
        sum += place;
        ++count;
    }
    void apply(Vec2& position) const {
        if (count > 0) position = sum / count;
    }
};

/// From `b` towards `a`, long enough to part objects that touch at `contact` metres.
Vec2 parting(Vec2 a, Vec2 b, double contact, devs::Random& random) {
    const double length = contact + 2 * clearance;
    return distance(a, b) < clearance ? Vec2::polar(length, any_direction(random)) : (a - b).with_length(length);
}

/// One pass over every pair. The ball is the last of `hit`.
bool separate(Scene& scene, std::bitset<slot_count + 1>& hit, devs::Random& random) {
    std::array<Pushes, slot_count + 1> pushes{};
    bool any = false;
    const auto record = [&](std::size_t a, Vec2 place_a, std::size_t b, Vec2 place_b) {
        pushes[a].add(place_a);
        pushes[b].add(place_b);
        hit.set(a).set(b);
        any = true;
    };
    const auto share = [&](std::size_t a, Vec2 at_a, std::size_t b, Vec2 at_b, double contact) {
        const Vec2 middle = (at_a + at_b) / 2;
        const Vec2 half = parting(at_a, at_b, contact, random) / 2;
        record(a, middle + half, b, middle - half);
    };

    const Vec2 ball = scene.ball.position;
    for (Player& player : scene.players) {
        if (!player.present) continue;
        const double size = player.type->player_size;
        const double reach = size + scene.server().ball_size;
        if (scene.holder != player.slot && distance_squared(player.position, ball) < square(reach)) {
            if (!player.doings.hit_ball) scene.touches.push_back({Touch::Kind::bump, player.slot});
            player.doings.hit_ball = true;
            if (scene.mode.kind == Mode::play_on) {
                share(player.slot, player.position, slot_count, ball, reach);
            } else {
                record(player.slot, ball + parting(player.position, ball, reach, random), slot_count, ball);
            }
        }
        for (Slot slot = player.slot + 1; slot < slot_count; ++slot) {
            Player& other = scene.players[slot];
            const double contact = size + other.type->player_size;
            if (distance_squared(player.position, other.position) >= square(contact) || !other.present) continue;
            player.doings.hit_player = other.doings.hit_player = true;
            share(player.slot, player.position, slot, other.position, contact);
        }
    }
    for (Player& player : scene.players) pushes[player.slot].apply(player.position);
    pushes.back().apply(scene.ball.position);
    return any;
}

Vec2 nearest_post(Vec2 point, const ServerParams& server) {
    return {std::copysign(field::half_length - field::goal_post_radius, point.x),
            std::copysign(server.goal_width / 2 + field::goal_post_radius, point.y)};
}

Vec2 reflected(Vec2 vector, Vec2 unit_normal) { return vector - unit_normal * (2 * vector.dot(unit_normal)); }

}  // namespace

void resolve_collisions(Scene& scene, devs::Random& random) {
    std::bitset<slot_count + 1> hit;
    for (int pass = 0; pass < most_separating_passes && separate(scene, hit, random);) ++pass;
    for (Player& player : scene.players) {
        if (hit[player.slot]) player.velocity *= physics::collision_rebound;
    }
    if (hit[slot_count]) scene.ball.velocity *= physics::collision_rebound;
}

bool travel(physics::Motion& motion, double radius, const ServerParams& server) {
    const Vec2 post = nearest_post(motion.position, server);
    const double contact = field::goal_post_radius + radius;
    Vec2 from_post = motion.position - post;

    const bool inside = from_post.length_squared() < square(contact);  // pushed there by a collision or the referee
    if (inside) {
        const Vec2 outwards = from_post == Vec2{} ? Vec2{1, 0} : from_post.with_length(1);
        from_post = outwards * (contact + clearance);
        motion = {post + from_post, reflected(motion.velocity, outwards)};
    }

    // The share of the step after which the object first touches the post solves a quadratic.
    const double speed_squared = motion.velocity.length_squared();
    const double closing = -from_post.dot(motion.velocity);
    const double discriminant = square(closing) - speed_squared * (from_post.length_squared() - square(contact));
    if (closing > 0 && discriminant > 0) {
        if (const double share = (closing - std::sqrt(discriminant)) / speed_squared; share <= 1) {
            const Vec2 outwards = (from_post + motion.velocity * share).with_length(1);
            motion.velocity = reflected(motion.velocity, outwards);
            motion.position = post + outwards * (contact + clearance) + motion.velocity * (1 - share);
            return true;
        }
    }
    motion.position += motion.velocity;
    return inside;
}

}  // namespace soccer::pitch
