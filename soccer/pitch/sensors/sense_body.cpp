#include <soccer/pitch/sensors/sensors.hpp>
#include <soccer/pitch/sensors/server_text.hpp>

namespace soccer::pitch {

void append_sense_body(std::string& out, const Scene& scene, const Player& player) {
    const CommandCounts& counts = player.counts;
    const Doings& doings = player.doings;
    const auto truncated = [](Angle angle) { return static_cast<int>(angle.degrees()); };
    const Vec2 arm = player.pointing > 0 ? (player.pointing_at - player.position).rotated(-player.face()) : Vec2{};

    ServerText text{out};
    text.raw("(sense_body").number(scene.time).raw(" (view_mode high ").raw(to_text(player.view));
    text.raw(") (stamina")
        .measure(player.stamina.level)
        .measure(player.stamina.effort)
        .measure(player.stamina.capacity);
    text.raw(") (speed").number(player.velocity.length(), 2);
    text.number(truncated(player.velocity.direction() - player.face()));
    text.raw(") (head_angle").number(truncated(player.neck));
    text.raw(") (kick").number(counts.kick).raw(") (dash").number(counts.dash).raw(") (turn").number(counts.turn);
    text.raw(") (say").number(counts.say).raw(") (turn_neck").number(counts.turn_neck);
    text.raw(") (catch").number(counts.catches).raw(") (move").number(counts.move);
    text.raw(") (change_view").number(counts.change_view).raw(") (change_focus").number(counts.change_focus);
    text.raw(") (arm (movable").number(player.arm_locked).raw(") (expires").number(player.pointing);
    text.raw(") (target").number(arm.length(), 1).number(arm == Vec2{} ? 0 : arm.direction().degrees(), 1);
    text.raw(") (count").number(counts.point_to).raw(")) (focus (target ");
    if (player.attention) {
        text.raw(side_of(*player.attention) == Side::left ? "l" : "r").number(unum_of(*player.attention));
    } else {
        text.raw("none");
    }
    text.raw(") (count").number(counts.attention_to);
    text.raw(")) (tackle (expires").number(player.tackling).raw(") (count").number(counts.tackle).raw(")) (collision");
    if (doings.hit_ball) text.raw(" (ball)");
    if (doings.hit_player) text.raw(" (player)");
    if (doings.hit_post) text.raw(" (post)");
    if (!doings.hit_ball && !doings.hit_player && !doings.hit_post) text.raw(" none");
    text.raw(") (foul (charged").number(player.fouled).raw(") (card none)) (focus_point");
    text.measure(player.focus_distance).measure(player.focus_direction.degrees()).raw("))");
}

}  // namespace soccer::pitch
