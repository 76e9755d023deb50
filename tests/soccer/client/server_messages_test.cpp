#include <soccer/protocol/number_text.hpp>
#include <soccer/protocol/server_messages.hpp>

#include <doctest/doctest.h>

#include <clocale>
#include <locale>

namespace soccer {
namespace {

template <class Message>
Message parsed(std::string_view text) {
    const ServerMessage message = parse_server_message(text, "Ours");
    REQUIRE(std::holds_alternative<Message>(message));
    return std::get<Message>(message);
}

constexpr std::string_view full_sense_body =
    "(sense_body 631 (view_mode high narrow) (stamina 7870.31 0.969822 129444) (speed 0.35 -93) (head_angle 89) "
    "(kick 8) (dash 494) (turn 255) (say 185) (turn_neck 764) (catch 1) (move 2) (change_view 52) (change_focus 3) "
    "(arm (movable 4) (expires 19) (target 12.5 -30) (count 6)) (focus (target r 11) (count 691)) "
    "(tackle (expires 7) (count 9)) (collision (ball) (post)) (foul (charged 5) (card yellow)) (focus_point 10 -5))";

TEST_CASE("speech keeps its parentheses") {
    const auto hear = parsed<Hear>(R"x((hear 31 -45 opp "4x)(b(("))x");
    CHECK(hear.text == "4x)(b((");
    CHECK(hear.speaker == Hear::Speaker::opponent);
    CHECK(hear.direction == degrees(-45));
}

TEST_CASE("every speaker is told apart") {
    CHECK(parsed<Hear>("(hear 3 referee goal_l_2)").text == "goal_l_2");
    CHECK(parsed<Hear>(R"((hear 3 self "a b"))").speaker == Hear::Speaker::self);
    CHECK(parsed<Hear>(R"((hear 3 12 our 7 "x"))").unum == 7);
    CHECK(parsed<Hear>(R"((hear 3 coach "go"))").speaker == Hear::Speaker::coach);
    const auto partial = parsed<Hear>("(hear 3 our 7)");
    CHECK((partial.text.empty() && !partial.direction));
    const auto coach = parsed<Hear>(R"x((hear 3 online_coach_right (freeform "(pt -)(")))x");
    CHECK(coach.speaker == Hear::Speaker::online_coach_right);
    CHECK(coach.text == R"x((freeform "(pt -)("))x");
}

TEST_CASE("nameless and nearby objects are objects") {
    const auto sighting = parsed<Sighting>("(see 9 ((p) 54.6 -7) ((P) 1.5 141) ((F) 2.2 -118) ((B) 0.7 96))");
    CHECK(sighting.object_count() == 4);
    CHECK(sighting.players[0].team == Team::unknown);
    CHECK(sighting.players[1].direction == degrees(141));
    CHECK(sighting.nearby_landmarks[0].distance == 2.2);
    CHECK(sighting.ball.value().distance == 0.7);
    CHECK(parsed<Sighting>("(see 9)").object_count() == 0);
}

TEST_CASE("a seen player's values are told apart by their number") {
    const auto players =
        parsed<Sighting>(R"((see 9 ((p "Ours" 7 goalie) 9 -1 0.18 -0.8 36 126 -20 t) ((p "Them") 30 4 55 k))"
                         R"( ((p "Them" 2) 20 3 0 0.5 10 15)))")
            .players;
    CHECK((players[0].team == Team::ours && players[0].unum == 7 && players[0].goalie && players[0].tackling));
    CHECK(players[0].change.value().degrees == -0.8);
    CHECK((players[0].body == degrees(36) && players[0].face == degrees(126) && players[0].pointing == degrees(-20)));
    CHECK((players[1].team == Team::theirs && players[1].unum == 0 && players[1].kicked));
    CHECK((players[1].pointing == degrees(55) && !players[1].change));
    CHECK((!players[2].pointing && !players[2].goalie));
}

TEST_CASE("every landmark and line is found by its name") {
    for (const Landmark& landmark : landmarks) {
        const auto sighting = parsed<Sighting>("(see 0 ((" + std::string{landmark.name} + ") 1 2) ((l t) 3 4))");
        CHECK(landmarks[sighting.landmarks[0].id].name == landmark.name);
        CHECK(sighting.lines[0].line == Line::top);
    }
    CHECK(landmark_position(find_landmark("f g r t").value(), {.goal_width = 10}) == Vec2{52.5, -5});
}

TEST_CASE("sense_body gives every field") {
    const auto body = parsed<SenseBody>(full_sense_body);
    CHECK((body.time == 631 && body.view_width == ViewWidth::narrow && body.neck == degrees(89)));
    CHECK((body.stamina == 7870.31 && body.effort == 0.969822 && body.stamina_capacity == 129444));
    CHECK((body.speed == 0.35 && body.speed_direction == degrees(-93)));
    CHECK(body.counts == CommandCounts{8, 494, 255, 1, 2, 9, 764, 52, 3, 185, 6, 691});
    CHECK((body.arm.movable_in == 4 && body.arm.expires_in == 19 && body.arm.distance == 12.5));
    CHECK((body.attention.side == Side::right && body.attention.unum == 11));
    CHECK((body.collisions.ball && body.collisions.post && !body.collisions.player));
    CHECK((body.tackle_cycles_left == 7 && body.foul_cycles_left == 5 && body.card == Card::yellow));
    CHECK(body.focus.distance == 10);
}

TEST_CASE("fullstate calls the goalie g, whatever its number") {
    const auto state = parsed<FullState>(
        "(fullstate 40 (pmode goal_r) (vmode high wide) (count 1 2 3 4 5 6 7 8 9) "
        "(arm (movable 0) (expires 0) (target 0 0) (count 0)) (score 1 2) ((b) 1 2 1e-05 -4) "
        "((p l 1 3) -9 0 0 0 45 10 (focus_point 0 0) (stamina 8000 1 1 130600) k y) "
        "((p r 5 g 17) 50 1 0 0 180 0 2 0 (focus_point 0 0) (stamina 7000 0.9 0.8 100) f))");
    CHECK(state.mode == PlayMode{Mode::goal, Side::right});
    CHECK((state.their_score == 2 && state.counts.say == 8 && state.ball_velocity == Vec2{1e-5, -4}));
    REQUIRE(state.players.size() == 2);
    CHECK((!state.players[0].goalie && state.players[0].kicked && state.players[0].card == Card::yellow));
    CHECK((state.players[1].goalie && state.players[1].unum == 5 && state.players[1].type == 17));
    CHECK((state.players[1].arm == Vec2{2, 0} && state.players[1].fouled));
}

TEST_CASE("the small messages") {
    CHECK(parsed<Welcome>("(init r 7 before_kick_off)").unum == 7);
    CHECK(parsed<Welcome>("(reconnect l kick_in_r)").mode == PlayMode{Mode::kick_in, Side::right});
    CHECK(parsed<ChangePlayerType>("(change_player_type 11 16)").type == 16);
    CHECK(!parsed<ChangePlayerType>("(change_player_type 11)").type);
    CHECK(parsed<ChangeGoalie>("(change_player_type r 4 goalie)").unum == 4);
    CHECK(parsed<Score>("(score 90 3 1)").ours == 3);
    CHECK(parsed<Reply>("(ok clang (ver 7 8))").text == "clang (ver 7 8)");
    CHECK(parsed<Reply>("(error no team with name X)").text == "no team with name X");
    CHECK(parsed<Reply>("(warning moving_to_opponent_field)").kind == Reply::Kind::warning);
    parsed<Think>({"(think)\0", 8});
}

TEST_CASE("parameters survive writing and reading, and unknown ones are skipped") {
    const ServerParams server{.ball_decay = 0.9, .tackle_cycles = 7, .synch_mode = true};
    CHECK(parsed<ServerParams>(to_text(server)) == server);
    const PlayerType type{.id = 3, .dash_power_rate = 0.00612768};
    CHECK(parsed<PlayerType>(to_text(type)) == type);
    CHECK(parsed<PlayerParams>(to_text(PlayerParams{.random_seed = 1798908471})).random_seed == 1798908471);
    CHECK(parsed<ServerParams>(R"x((server_param (new_thing "a) (b")(ball_size 0.2)))x").ball_size == 0.2);
}

TEST_CASE("no part of a message is taken for a whole one") {
    const std::string_view see =
        R"((see 9 ((f c) 11.8 6 0 1.7) ((p "Ours" 7) 9 -1 0.18 -0.8 36 126) ((l b) 53.5 -56)))";
    for (const std::string_view whole : {full_sense_body, see, std::string_view{R"x((hear 1 2 opp "a)b"))x"}}) {
        for (std::size_t size = 0; size < whole.size(); ++size) {
            CHECK(parsed<Unreadable>(whole.substr(0, size)) == Unreadable::malformed);
        }
    }
}

TEST_CASE("what cannot be read says why") {
    CHECK(parsed<Unreadable>("(weather 3 (rain))") == Unreadable::unknown);
    CHECK(parsed<Unreadable>("(see 1" + std::string(longest_datagram, ' ') + ")") == Unreadable::oversized);
    CHECK(parsed<Unreadable>(std::string(longest_datagram, '(')) == Unreadable::malformed);
    for (const char* text :
         {"(see 1 ((b) nan 0))", "(see 1 ((b) 1e300 0))", "(see 1 ((b) -1 0))", "(see 1 ((b) 1,5 0))", "(see -1)",
          "(see 1) x", "(init l 12 play_on)", "(player_type (id 2000000000))"}) {
        CHECK(parsed<Unreadable>(text) == Unreadable::malformed);
    }
    std::string crowd = "(see 1";
    for (int player = 0; player < 23; ++player) crowd += " ((p) 1 2)";
    CHECK(parsed<Unreadable>(crowd + ")") == Unreadable::malformed);
}

TEST_CASE("physics in which nothing comes to rest is refused") {
    for (const auto text : {"(server_param (ball_decay 90))", "(player_type (id 1)(player_decay 0))"})
        CHECK(std::get<Unreadable>(parse_server_message(text)) == Unreadable::malformed);
}

TEST_CASE("a decimal-comma locale changes nothing") {
    struct DecimalComma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const std::locale before = std::locale::global({std::locale::classic(), new DecimalComma});
    std::setlocale(LC_ALL, "de_DE.UTF-8");  // the C library's too, where that locale is installed
    CHECK(parsed<Sighting>("(see 1 ((b) 12.5 0))").ball.value().distance == 12.5);
    CHECK(to_text(Commands{.body = Turn{12.5}}) == "(turn 12.5)");
    std::locale::global(before);
}

TEST_CASE("referee words survive reading and writing") {
    for (const char* word :
         {"play_on", "goal_l_2", "goal_kick_l", "indirect_free_kick_r", "free_kick_fault_l", "foul_r", "foul_charge_r",
          "goalie_catch_ball_l", "yellow_card_r_11", "half_time", "penalty_score_l"}) {
        CHECK(to_text(parse_referee_call(word)) == word);
    }
    for (const char* word : {"goal", "play_on_l", "none", "_", "tea_break_l_3"}) {
        CHECK(!parse_referee_call(word).mode);
        CHECK(parse_referee_call(word).notice == Notice::unknown);
    }
}

}  // namespace
}  // namespace soccer
