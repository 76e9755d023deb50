#include <soccer/protocol/message_readers.hpp>

namespace soccer::detail {
namespace {

int read_named_count(Scanner& in, std::string_view name) {
    in.open(name);
    const int count = read_count(in);
    in.close();
    return count;
}

/// Reads `(name ...)`, with `read_inside` for the dots.
template <class Read>
void read_list(Scanner& in, std::string_view name, Read read_inside) {
    in.open(name);
    read_inside();
    in.close();
}

ViewWidth read_view_mode(Scanner& in) {
    in.word();  // the quality, always high in synchronous vision
    const auto width = parse_view_width(in.word());
    if (!width) in.fail();
    return width.value_or(ViewWidth::normal);
}

void read_arm(Scanner& in, SenseBody::Arm& arm, CommandCounts& counts) {
    in.open("arm");
    arm.movable_in = read_named_count(in, "movable");
    arm.expires_in = read_named_count(in, "expires");
    read_list(in, "target", [&] {
        arm.distance = in.number();
        arm.direction = degrees(in.number());
    });
    counts.point_to = read_named_count(in, "count");
    in.close();
}

SenseBody::Collisions read_collisions(Scanner& in) {
    SenseBody::Collisions collisions;
    in.accept("none");
    while (in.accept('(')) {
        const std::string_view with = in.word();
        collisions.ball |= with == "ball";
        collisions.player |= with == "player";
        collisions.post |= with == "post";
        in.close();
    }
    return collisions;
}

FocusPoint read_focus_point(Scanner& in) {
    in.open("focus_point");
    const FocusPoint focus{in.number(), degrees(in.number())};
    in.close();
    return focus;
}

Vec2 read_vector(Scanner& in) { return {in.number(), in.number()}; }

FullState::Player read_exact_player(Scanner& in) {
    FullState::Player player;
    read_list(in, "p", [&] {
        player.side = read_side(in);
        player.unum = read_unum(in);
        player.goalie = in.accept("g");
        if (in.at_number()) player.type = read_count(in);
    });
    player.position = read_vector(in);
    player.velocity = read_vector(in);
    player.body = degrees(in.number());
    player.neck = degrees(in.number());
    if (const auto reach = in.optional_number()) player.arm = Vec2::polar(*reach, radians(in.number()));
    player.focus = read_focus_point(in);
    read_list(in, "stamina", [&] {
        for (double* value : {&player.stamina, &player.effort, &player.recovery, &player.stamina_capacity}) {
            *value = in.number();
        }
    });
    player.tackling = in.accept("t");
    player.kicked = in.accept("k");
    player.fouled = in.accept("f");
    player.card = in.accept("y") ? Card::yellow : in.accept("r") ? Card::red : Card::none;
    in.close();
    return player;
}

}  // namespace

void read_sense_body(Scanner& in, SenseBody& body) {
    CommandCounts& counts = body.counts;
    body.time = read_count(in);
    read_list(in, "view_mode", [&] { body.view_width = read_view_mode(in); });
    read_list(in, "stamina", [&] {
        for (double* value : {&body.stamina, &body.effort, &body.stamina_capacity}) *value = in.number();
    });
    read_list(in, "speed", [&] {
        body.speed = in.number();
        body.speed_direction = degrees(in.number());
    });
    read_list(in, "head_angle", [&] { body.neck = degrees(in.number()); });
    counts.kick = read_named_count(in, "kick");
    counts.dash = read_named_count(in, "dash");
    counts.turn = read_named_count(in, "turn");
    counts.say = read_named_count(in, "say");
    counts.turn_neck = read_named_count(in, "turn_neck");
    counts.catches = read_named_count(in, "catch");
    counts.move = read_named_count(in, "move");
    counts.change_view = read_named_count(in, "change_view");
    counts.change_focus = read_named_count(in, "change_focus");
    read_arm(in, body.arm, counts);
    read_list(in, "focus", [&] {
        read_list(in, "target", [&] {
            if (!in.accept("none")) body.attention = {read_side(in), read_unum(in)};
        });
        counts.attention_to = read_named_count(in, "count");
    });
    read_list(in, "tackle", [&] {
        body.tackle_cycles_left = read_named_count(in, "expires");
        counts.tackle = read_named_count(in, "count");
    });
    read_list(in, "collision", [&] { body.collisions = read_collisions(in); });
    read_list(in, "foul", [&] {
        body.foul_cycles_left = read_named_count(in, "charged");
        read_list(in, "card", [&] {
            const std::string_view card = in.word();
            body.card = card == "yellow" ? Card::yellow : card == "red" ? Card::red : Card::none;
        });
    });
    body.focus = read_focus_point(in);
    while (in.accept('(')) in.skip_list();  // each new version of the protocol adds its fields at the end
}

void read_full_state(Scanner& in, FullState& state) {
    CommandCounts& counts = state.counts;
    state.time = read_count(in);
    read_list(in, "pmode", [&] { state.mode = parse_play_mode(in.word()).value_or(PlayMode{Mode::pause}); });
    read_list(in, "vmode", [&] { state.view_width = read_view_mode(in); });
    read_list(in, "count", [&] {
        for (int* count : {&counts.kick, &counts.dash, &counts.turn, &counts.catches, &counts.move, &counts.turn_neck,
                           &counts.change_view, &counts.say, &counts.change_focus}) {
            *count = read_count(in);
        }
    });
    read_arm(in, state.arm, counts);
    read_list(in, "score", [&] {
        state.our_score = read_count(in);
        state.their_score = read_count(in);
    });
    in.open();
    read_list(in, "b", [] {});
    state.ball_position = read_vector(in);
    state.ball_velocity = read_vector(in);
    in.close();
    while (in.accept('(')) state.players.push_back(read_exact_player(in));
}

}  // namespace soccer::detail
