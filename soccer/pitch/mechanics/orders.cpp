#include <soccer/physics/running.hpp>
#include <soccer/pitch/mechanics/mechanics.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace soccer::pitch {
namespace {

/// Older clients see on a timer of their own, which the pitch does not have.
constexpr double oldest_client_version = 18;
constexpr double furthest_focus = 40;

void answer(Scene& scene, const Player& player, std::string text) {
    scene.answers.push_back({player.slot, Answer::Kind::text, std::move(text)});
}

void admit(Scene& scene, Player& player, const Init& init) {
    std::string& team = scene.teams[player.side()];
    const bool has_goalie = std::any_of(scene.players.begin(), scene.players.end(), [&](const Player& other) {
        return other.goalie && other.side() == player.side();
    });
    if (!is_team_name(init.team)) {
        answer(scene, player, "(error illegal_teamname)");
    } else if (init.team == scene.teams[opposite(player.side())] || (!team.empty() && init.team != team)) {
        answer(scene, player, "(error no_more_team)");
    } else if (init.version < oldest_client_version || (init.goalie && has_goalie)) {
        answer(scene, player, "(error no_more_player_or_goalie_or_illegal_client_version)");
    } else {
        team = init.team;
        player.present = true;
        player.goalie = init.goalie;
        scene.answers.push_back({player.slot, Answer::Kind::init});
    }
}

void readmit(Scene& scene, Player& player, const Reconnect& reconnect) {
    if (scene.mode.kind == Mode::play_on) {
        answer(scene, player, "(error cannot_reconnect_while_playon)");
    } else if (reconnect.team != scene.teams[player.side()] || reconnect.unum != player.unum()) {
        answer(scene, player, "(error no_such_team_or_player)");
    } else {
        player.present = true;
        scene.answers.push_back({player.slot, Answer::Kind::reconnect});
    }
}

void dismiss(Scene& scene, Player& player) {
    if (scene.holder == player.slot) scene.holder.reset();
    player.present = false;
    player.position = bench_place(player.slot);
    player.velocity = {};
}

std::optional<Side> side_called(std::string_view word, const Scene& scene, const Player& player) {
    if (word == "our") return player.side();
    if (word == "opp") return opposite(player.side());
    if (word == "l" || word == "left" || word == scene.teams.left) return Side::left;
    if (word == "r" || word == "right" || word == scene.teams.right) return Side::right;
    return std::nullopt;
}

void attend(const Scene& scene, Player& player, const AttentionTo& to) {
    std::optional<Slot> target;
    if (to.unum != 0) {
        const std::optional<Side> side = side_called(to.team, scene, player);
        if (!side || to.unum < 1 || to.unum > field::team_size || slot_of(*side, to.unum) == player.slot) return;
        target = slot_of(*side, to.unum);
    }
    player.attention = target;
    ++player.counts.attention_to;
}

void set_ears(Scene& scene, Player& player, const Ear& ear) {
    const std::optional<Side> only = ear.team.empty() ? std::nullopt : side_called(ear.team, scene, player);
    if (!only && !ear.team.empty()) return answer(scene, player, fmt::format("(error no team with name {})", ear.team));
    for (const Side side : {Side::left, Side::right}) {
        if (only && side != *only) continue;
        if (ear.part != Ear::Part::partial) player.ears[side].complete = ear.on;
        if (ear.part != Ear::Part::complete) player.ears[side].partial = ear.on;
    }
}

void point(Player& player, const PointTo& to, const ServerParams& server) {
    if (player.arm_locked > 0) return;
    player.pointing_at = player.position + Vec2::polar(to.distance, player.face() + to.direction);
    player.pointing = to.on ? server.point_to_duration : 0;
    player.arm_locked = to.on ? server.point_to_ban : 0;
    ++player.counts.point_to;
}

void direct_gaze(Player& player, const Commands& commands, const ServerParams& server) {
    if (commands.turn_neck) {
        player.neck = physics::turned_neck(player.neck, *commands.turn_neck, server);
        ++player.counts.turn_neck;
    }
    if (commands.change_view) {
        player.view = *commands.change_view;
        ++player.counts.change_view;
    }
    if (commands.change_focus) {
        player.focus_distance =
            std::clamp(player.focus_distance + commands.change_focus->distance, 0.0, furthest_focus);
        player.focus_direction += degrees(commands.change_focus->moment);
        ++player.counts.change_focus;
    }
    const double half_cone = cone_degrees(player.view, server.visible_angle) / 2;
    player.focus_direction = degrees(std::clamp(player.focus_direction.degrees(), -half_cone, half_cone));
}

void speak(Scene& scene, Player& player, const std::string& speech) {
    if (speech.empty() || speech.find_first_not_of(speech_alphabet) != std::string::npos) {
        answer(scene, player, "(error illegal_command_form)");
    } else if (std::ssize(speech) <= scene.server().say_msg_size) {
        player.speech = speech;
        ++player.counts.say;
    }
}

void answer_requests(Scene& scene, Player& player, const Commands& commands) {
    if (commands.sense_body) scene.answers.push_back({player.slot, Answer::Kind::sense_body});
    if (commands.score) scene.answers.push_back({player.slot, Answer::Kind::score});
    if (commands.synch_see) answer(scene, player, "(ok synch_see)");
    if (commands.gaussian_see) {
        player.gaussian_sight = true;
        answer(scene, player, "(ok gaussian_see)");
    }
    if (const auto& range = commands.coach_language) {
        answer(scene, player, fmt::format("(ok clang (ver {} {}))", range->min_version, range->max_version));
    }
}

void carry_out_one(Scene& scene, Player& player, const Orders& orders, devs::Random& random) {
    const Commands& commands = orders.commands;
    for (int left = orders.malformed; left > 0; --left) answer(scene, player, "(error illegal_command_form)");
    if (commands.init && !player.present) admit(scene, player, *commands.init);
    if (commands.reconnect) readmit(scene, player, *commands.reconnect);
    if (commands.bye) dismiss(scene, player);
    if (!player.present) return;

    if (commands.body && player.tackling == 0 && player.fouled == 0) {
        carry_out_body_command(scene, player, *commands.body, random);
    }
    if (commands.point_to) point(player, *commands.point_to, scene.server());
    direct_gaze(player, commands, scene.server());
    if (commands.attention_to) attend(scene, player, *commands.attention_to);
    for (const Ear& ear : commands.ears) set_ears(scene, player, ear);
    if (commands.say) speak(scene, player, *commands.say);
    answer_requests(scene, player, commands);
}

}  // namespace

void carry_out(Scene& scene, const AllOrders& orders, devs::Random& random) {
    scene.calls.clear();
    scene.answers.clear();
    for (Player& player : scene.players) {
        player.doings = {};
        player.speech.reset();
    }
    std::array<Slot, slot_count> turns{};
    std::iota(turns.begin(), turns.end(), 0);
    for (std::size_t left = slot_count; left > 0; --left) {
        std::swap(turns[left - 1], turns[random.below(left)]);
        carry_out_one(scene, scene.players[turns[left - 1]], orders[turns[left - 1]], random);
    }
}

}  // namespace soccer::pitch
