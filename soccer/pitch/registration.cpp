#include <soccer/pitch/registration.hpp>

#include <devs/json.hpp>
#include <soccer/pitch/components.hpp>

#include <fmt/format.h>

namespace soccer::pitch {

std::string_view pitch_json();

namespace {

/// What a reader of a trace wants to know of a scene.
devs::Json scene_summary(const Scene& scene) {
    devs::Json players = devs::Json::object();
    for (const Player& player : scene.players) {
        if (player.present) players[slot_name(player.slot)] = {player.position.x, player.position.y};
    }
    return {{"time", scene.time},
            {"mode", to_text(scene.mode)},
            {"score", {scene.score.left, scene.score.right}},
            {"ball", {scene.ball.position.x, scene.ball.position.y}},
            {"players", std::move(players)}};
}

int cycles_param(const devs::Params& params, std::string_view name, int fallback) {
    const int cycles = params.get<int>(name, fallback);
    if (cycles < 1 || cycles > Timetable::longest) {
        params.report(name, fmt::format("must be from 1 to {} cycles", Timetable::longest));
    }
    return cycles;
}

}  // namespace

void register_pitch(devs::Registry& registry) {
    registry.message<Scene>("Scene").to_json(scene_summary);
    registry.add(
        "pitch_physics",
        [](devs::Params& params) { return std::make_unique<PhysicsModel>(params.get<bool>("noise", true)); },
        "carries out the players' commands and moves the world, once a cycle");
    registry.add(
        "pitch_referee",
        [](devs::Params& params) {
            const Timetable usual;
            return std::make_unique<RefereeModel>(
                Timetable{cycles_param(params, "cycles", usual.length),
                          cycles_param(params, "kick_off_wait", usual.kick_off_wait)});
        },
        "keeps the time and the score, and applies the laws of the game");
    registry.add<SensorsModel>("pitch_sensors", "tells each player what it sees, hears and feels");
    registry.embed(pitch_file, std::string{pitch_json()});
}

}  // namespace soccer::pitch
