#include <soccer/pitch/scene.hpp>

#include <soccer/physics/ball_contact.hpp>

namespace soccer::pitch {

std::string slot_name(Slot slot) { return letter(side_of(slot)) + std::to_string(unum_of(slot)); }

Scene::Scene(Conditions match_conditions) : conditions{std::make_shared<Conditions>(std::move(match_conditions))} {
    for (Slot slot = 0; slot < slot_count; ++slot) {
        Player& player = players[slot];
        player.slot = slot;
        player.type = &conditions->types.front();
        player.position = bench_place(slot);
        player.body = mirrored_for(player.side(), Angle{});
        player.stamina = physics::fresh_stamina(*player.type, server());
    }
}

bool Scene::can_kick(const Player& player) const {
    return player.present && distance_squared(player.position, ball.position) <=
                                 square(physics::kickable_distance(*player.type, server()));
}

}  // namespace soccer::pitch
