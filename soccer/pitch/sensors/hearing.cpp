#include <soccer/pitch/sensors/sensors.hpp>
#include <soccer/pitch/sensors/server_text.hpp>

namespace soccer::pitch {
namespace {

void hear_team(std::vector<std::string>& datagrams, const Scene& scene, const Player& listener, Side team,
               devs::Random& random) {
    std::array<const Player*, field::team_size> speakers{};
    std::size_t count = 0;
    const Player* heard = nullptr;
    for (int unum = 1; unum <= field::team_size; ++unum) {
        const Player& speaker = scene.players[slot_of(team, unum)];
        if (!speaker.speech || &speaker == &listener) continue;
        if (distance_squared(speaker.position, listener.position) > square(scene.server().audio_cut_dist)) continue;
        speakers[count++] = &speaker;
        if (listener.attention == speaker.slot) heard = &speaker;
    }
    if (count == 0) return;
    // One voice of each team is understood in a cycle. The others are at most noticed.
    if (!listener.ears[team].complete) {
        heard = nullptr;
    } else if (!heard) {
        heard = speakers[random.below(count)];
    }
    for (std::size_t index = 0; index < count; ++index) {
        const Player& speaker = *speakers[index];
        if (&speaker != heard && !listener.ears[team].partial) continue;
        ServerText text{datagrams.emplace_back()};
        text.raw("(hear").number(scene.time);
        if (&speaker == heard) {
            text.number(
                static_cast<int>(((speaker.position - listener.position).direction() - listener.body).degrees()));
        }
        if (team == listener.side()) {
            text.raw(" our").number(speaker.unum());
        } else {
            text.raw(" opp");
        }
        if (&speaker == heard) text.raw(" \"").raw(*speaker.speech).raw("\"");
        text.raw(")");
    }
}

}  // namespace

void deliver_speech(std::vector<std::string>& datagrams, const Scene& scene, const Player& listener,
                    devs::Random& random) {
    if (listener.speech) {
        ServerText{datagrams.emplace_back()}
            .raw("(hear")
            .number(scene.time)
            .raw(" self \"")
            .raw(*listener.speech)
            .raw("\")");
    }
    for (const Side team : {listener.side(), opposite(listener.side())})
        hear_team(datagrams, scene, listener, team, random);
}

}  // namespace soccer::pitch
