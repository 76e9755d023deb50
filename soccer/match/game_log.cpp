#include <soccer/match/game_log.hpp>

#include <soccer/pitch/sensors/sensors.hpp>
#include <soccer/pitch/sensors/server_text.hpp>

#include <fmt/format.h>

#include <iterator>

namespace soccer::match {
namespace {

constexpr int logged_length_decimals = 4;
constexpr int logged_angle_decimals = 3;

/// The log's bits for what a player is and does.
unsigned state_bits(const pitch::Player& player) {
    if (!player.present) return 0;
    const pitch::Doings& did = player.doings;
    const auto bit = [](bool set, unsigned value) { return set ? value : 0; };
    return 0x1 | bit(did.kicked, did.missed ? 0x6 : 0x2) | bit(player.goalie, 0x8) |
           bit(did.tried_catch, did.missed ? 0x30 : 0x10) | bit(did.hit_ball, 0x400) | bit(did.hit_player, 0x800) |
           bit(player.tackling > 0, 0x1000) | bit(did.hit_post, 0x10000) | bit(player.fouled > 0, 0x20000);
}

void log_vector(pitch::ServerText& text, Vec2 vector) {
    text.number(vector.x, logged_length_decimals).number(vector.y, logged_length_decimals);
}

void log_player(std::string& out, const pitch::Player& player, const ServerParams& server) {
    fmt::format_to(std::back_inserter(out), " (({} {}) {} {:#x}", letter(player.side()), player.unum(), player.type->id,
                   state_bits(player));
    pitch::ServerText text{out};
    log_vector(text, player.position);
    log_vector(text, player.velocity);
    text.number(player.body.degrees(), logged_angle_decimals).number(player.neck.degrees(), logged_angle_decimals);
    if (player.pointing > 0) log_vector(text, player.pointing_at);
    text.raw(" (v h").number(cone_degrees(player.view, server.visible_angle));
    text.raw(") (fp").measure(player.focus_distance).measure(player.focus_direction.degrees());
    const physics::Stamina& stamina = player.stamina;
    text.raw(") (s").measure(stamina.level).measure(stamina.effort).measure(stamina.recovery).measure(stamina.capacity);
    if (player.attention) {
        text.raw(pitch::side_of(*player.attention) == Side::left ? ") (f l" : ") (f r");
        text.number(pitch::unum_of(*player.attention));
    }
    text.raw(") (c");
    const CommandCounts& made = player.counts;
    for (const int count : {made.kick, made.dash, made.turn, made.catches, made.move, made.turn_neck, made.change_view,
                            made.say, made.tackle, made.point_to, made.attention_to, made.change_focus}) {
        text.number(count);
    }
    text.raw("))");
}

}  // namespace

void GameLog::append(std::string& out, const pitch::Scene& scene) {
    if (scene.mode.kind == Mode::before_kick_off) return;
    if (!mode_) {
        out +=
            fmt::format("ULG6\n{}\n{}\n", to_text(pitch::announced_params(scene)), to_text(scene.conditions->ranges));
        for (const PlayerType& type : scene.conditions->types) out += to_text(type) + '\n';
    }
    if (mode_ != scene.mode) out += fmt::format("(playmode {} {})\n", scene.time, to_text(scene.mode));
    if (score_ != scene.score) {
        const auto name = [](const std::string& team) { return team.empty() ? "null" : team; };
        out += fmt::format("(team {} {} {} {} {})\n", scene.time, name(scene.teams.left), name(scene.teams.right),
                           scene.score.left, scene.score.right);
    }
    mode_ = scene.mode;
    score_ = scene.score;

    pitch::ServerText text{out};
    text.raw("(show").number(scene.time).raw(" ((b)");
    log_vector(text, scene.ball.position);
    log_vector(text, scene.ball.velocity);
    text.raw(")");
    for (const pitch::Player& player : scene.players) log_player(out, player, scene.server());
    text.raw(")\n");
}

}  // namespace soccer::match
