#include <soccer/pitch/sensors/sensors.hpp>

#include <fmt/format.h>

#include <utility>

namespace soccer::pitch {
namespace {

// Enough for nearly every message to be written without growing.
constexpr std::size_t usual_sense_body_size = 480;
constexpr std::size_t usual_see_size = 1000;

std::string& new_datagram(std::vector<std::string>& datagrams, std::size_t size) {
    datagrams.emplace_back().reserve(size);
    return datagrams.back();
}

std::string type_change(const Player& changed, const Player& listener) {
    if (changed.side() != listener.side()) return fmt::format("(change_player_type {})", changed.unum());
    return fmt::format("(change_player_type {} {})", changed.unum(), changed.type->id);
}

void welcome(std::vector<std::string>& datagrams, const Scene& scene, const Player& player) {
    datagrams.push_back(to_text(announced_params(scene)));
    datagrams.push_back(to_text(scene.conditions->ranges));
    for (const PlayerType& type : scene.conditions->types) datagrams.push_back(to_text(type));
    for (const Player& other : scene.players) {
        if (other.type->id != 0) datagrams.push_back(type_change(other, player));
    }
    datagrams.emplace_back("(ok synch_see)");
}

void deliver_answer(std::vector<std::string>& datagrams, const Scene& scene, const Answer& answer) {
    const Player& player = scene.players[answer.player];
    const Side side = player.side();
    switch (answer.kind) {
        case Answer::Kind::text: datagrams.push_back(answer.text); break;
        case Answer::Kind::init:
            datagrams.push_back(fmt::format("(init {} {} {})", letter(side), player.unum(), to_text(scene.mode)));
            welcome(datagrams, scene, player);
            break;
        case Answer::Kind::reconnect:
            datagrams.push_back(fmt::format("(reconnect {} {})", letter(side), to_text(scene.mode)));
            welcome(datagrams, scene, player);
            break;
        case Answer::Kind::score:
            datagrams.push_back(
                fmt::format("(score {} {} {})", scene.time, scene.score[side], scene.score[opposite(side)]));
            break;
        case Answer::Kind::sense_body: append_sense_body(datagrams.emplace_back(), scene, player); break;
    }
}

}  // namespace

ServerParams announced_params(const Scene& scene) {
    ServerParams params = scene.server();
    const int cycles_a_second = 1000 / params.simulator_step;
    params.half_time = (scene.length / 2 + cycles_a_second - 1) / cycles_a_second;
    return params;
}

void Sensors::report(const Scene& scene, Mail& mail) {
    for (std::vector<std::string>& datagrams : mail) datagrams.clear();
    for (const Answer& answer : scene.answers) deliver_answer(mail[answer.player], scene, answer);

    for (const Player& changed : scene.players) {
        if (std::exchange(announced_types_[changed.slot], changed.type->id) == changed.type->id) continue;
        for (const Player& player : scene.players) {
            if (player.present) mail[player.slot].push_back(type_change(changed, player));
        }
    }
    for (const Player& player : scene.players) {
        if (!player.present) continue;
        std::vector<std::string>& datagrams = mail[player.slot];
        for (const RefereeCall& call : scene.calls) {
            datagrams.push_back(fmt::format("(hear {} referee {})", scene.time, to_text(call)));
        }
        append_sense_body(new_datagram(datagrams, usual_sense_body_size), scene, player);
        deliver_speech(datagrams, scene, player, random_);
        if (int& waited = cycles_unsighted_[player.slot]; ++waited >= cycles_between_sightings(player.view)) {
            waited = 0;
            append_see(new_datagram(datagrams, usual_see_size), scene, player, random_);
        }
    }
}

}  // namespace soccer::pitch
