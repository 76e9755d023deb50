#include <soccer/geometry/areas.hpp>
#include <soccer/tactics/options.hpp>
#include <tests/soccer/team/scrimmage.hpp>

namespace soccer {
namespace {

/// Our whole team at its places for a ball at `ball`, and a line of standing opponents at x = `their_line`.
void field_both_teams(Scrimmage& game, Vec2 ball, double their_line) {
    const tactics::Formation formation;
    game.field(1, {-49, 0});
    int unum = 1;
    for (const auto& place : formation.places()) {
        game.field(++unum, formation.home(place, tactics::Phase::defence, ball));
    }
    game.right(1, {51, 0});
    for (unum = 2; unum <= 5; ++unum) game.right(unum, {their_line, 11.0 * unum - 38});
    game.ball(ball);
    game.settle();
}

/// Plays on until the restart has been taken and a second player of ours has the ball.
void check_restart(Scrimmage& game, const std::string& restart) {
    game.run_until([&] { return game.called(restart); }, 30);
    REQUIRE(pitch::holds(game.calls, restart));
    const pitch::Player* taker = nullptr;
    const auto received = [&] {
        for (const pitch::Player& player : game.scene.players) {
            if (!player.doings.kicked) continue;
            if (taker && taker != &player) return true;
            taker = &player;
        }
        return false;
    };
    constexpr int most = 110;
    CHECK(game.run_until(received, most) < most);
    CHECK(game.calls.substr(game.calls.find(restart)) == restart + " play_on");
}

}  // namespace

TEST_CASE("each restart reaches a teammate, without a fault, an offside or a drop ball") {
    struct Case {
        std::string restart;
        Vec2 ball;
        Vec2 velocity;
        Side last_touch;
        double their_line;
    };
    for (const Case& play : {Case{"kick_in_l", {10, 33.5}, {0, 1}, Side::right, 22},
                             Case{"kick_in_l", {-45, -33.5}, {0, -1}, Side::right, -20},
                             Case{"corner_kick_l", {52, -25}, {1, 0}, Side::right, 46},
                             Case{"goal_kick_l", {-52, 25}, {-1, 0}, Side::right, -10},
                             Case{"free_kick_l", {-47, 0}, {-1.5, 0}, Side::right, -10}}) {
        INFO(play.restart, " at ", play.ball.x);
        Scrimmage game;
        game.right(6, play.ball - play.velocity.with_length(0.8));
        field_both_teams(game, play.ball, play.their_line);
        game.ball(play.ball, play.velocity);
        game.scene.last_touched = play.last_touch;
        check_restart(game, play.restart);
    }
}

TEST_CASE("the team lines up in its own half and kicks off") {
    Scrimmage game;
    game.scene.mode = {Mode::before_kick_off};
    for (int unum = 1; unum <= field::team_size; ++unum) game.field(unum, pitch::bench_place(unum - 1));
    game.run(10);
    for (int unum = 1; unum <= field::team_size; ++unum) {
        const Vec2 place = game.scene.players[pitch::slot_of(Side::left, unum)].position;
        CHECK((field::on_pitch(place) && place.x < 0));
    }
    check_restart(game, "kick_off_l");
}

TEST_CASE("at their corner we stand off the ball unbidden, and mark the player in front of our goal") {
    Scrimmage game;
    const pitch::Player& striker = game.right(9, {-44, 4});
    field_both_teams(game, {-52, 25}, 5);
    game.ball({-52, 25}, {-1, 0});
    game.scene.last_touched = Side::left;
    game.run(45);
    REQUIRE(game.calls == "corner_kick_r");
    double nearest_marker = HUGE_VAL;
    for (int unum = 2; unum <= field::team_size; ++unum) {
        const Vec2 place = game.scene.players[pitch::slot_of(Side::left, unum)].position;
        CHECK(distance(place, game.scene.ball.position) > field::centre_circle_radius + 0.4);
        nearest_marker = std::min(nearest_marker, distance(place, striker.position));
    }
    CHECK(nearest_marker < 3);
}

TEST_CASE("the goalie holds shots from the edge of the area, and one along the goal line") {
    for (const auto& [from, aim] :
         {std::pair{Vec2{-33, 0}, 4.5}, {{-33, 0}, -4.5}, {{-36, 15}, -4}, {{-51, -13}, -5.5}}) {
        Scrimmage game;
        game.field(1, {-50, from.y / 3});
        const pitch::Player& striker = game.right(9, from + Vec2{0.6, 0});
        game.ball(from);
        game.settle();
        game.run(15);
        const Angle direction = (Vec2{-field::half_length, aim} - from).direction() - striker.body;
        game.send(striker, to_text({.body = Kick{100, direction}}));
        game.run(20);
        CHECK(pitch::holds(game.calls, "goalie_catch_ball_l"));
    }
}

TEST_CASE("the goalie plays a back pass with its feet") {
    Scrimmage game;
    const pitch::Player& goalie = game.field(1, {-49, 0});
    const pitch::Player& back = game.left(2, {-37, 1});
    game.right(9, {-33, -3});
    game.ball({-37.6, 1});
    game.settle();
    game.run(3);
    game.send(back, "(kick 70 180)");
    CHECK(game.run_until([&] { return goalie.doings.kicked; }, 20) < 20);
    CHECK(game.calls.empty());
}

TEST_CASE("a player who is through on goal scores") {
    Scrimmage game;
    game.field(9, {25, 8});
    game.right(1, {51, 1});
    game.ball({25.6, 8});
    game.settle();
    game.run_until([&] { return !game.calls.empty(); }, 50);
    CHECK(game.calls == "goal_l_1");
}

TEST_CASE("a pass goes to the teammate who is onside, not to the better placed one who is not") {
    Scrimmage game;
    game.field(6, {10, 0}, [](const Situation& now) {
        const tactics::LineUp line_up{tactics::Formation{}};
        const tactics::Memory memory;
        return now.ball_kickable() ? tactics::best_pass({now, line_up, memory}).strategy : Strategy{.target = {10, 0}};
    });
    const pitch::Player& offside = game.left(9, {30, -6});
    const pitch::Player& onside = game.field(10, {22, 12}, [](const Situation& now) {
        const bool played = now.ball.position.x > 12;
        return Strategy{played ? Strategy::Kind::intercept : Strategy::Kind::survey, now.ball.position};
    });
    game.right(1, {51, 0});
    game.right(2, {25, -12});
    game.right(3, {13, -3});
    game.ball({10.6, 0});
    game.settle();
    game.run_until([&] { return game.scene.can_kick(onside) || game.scene.can_kick(offside); }, 35);
    CHECK(game.scene.can_kick(onside));
}

TEST_CASE("in a shoot-out one player takes the penalty, at whichever end the referee has chosen") {
    for (const double end : {-1.0, 1.0}) {
        Scrimmage game;
        const pitch::Player& first = game.field(2, {0, 3});
        const pitch::Player& second = game.field(3, {0, -3});
        game.right(1, {51 * end, 0});
        game.ball({10 * end, 0});
        game.settle();
        game.tell("penalty_setup_l");
        game.run(25);
        CHECK(game.scene.can_kick(first));
        CHECK(game.scene.ball.position == Vec2{10 * end, 0});
        game.tell("penalty_ready_l");
        game.run(3);
        game.tell("penalty_taken_l");
        game.run_until([&] { return !game.calls.empty(); }, 100);
        CHECK(game.calls == (end > 0 ? "goal_l_1" : "goal_r_1"));
        CHECK(second.position.length() < field::centre_circle_radius);
    }
}

TEST_CASE("the player on the ball hears of an opponent that it cannot see") {
    Scrimmage game;
    bool known = false;
    game.field(6, {0, 0}, [&](const Situation& now) {
        const TrackedPlayer* opponent = now.opponents.find(8);
        known = opponent && distance(opponent->position, {-8, 1}) < 1;
        return Strategy{Strategy::Kind::survey, field::their_goal};
    });
    game.field(4, {-14, 3}, Scrimmage::always({Strategy::Kind::survey}));
    game.right(8, {-8, 1});
    game.ball({0.6, 0});
    game.run(10);
    CHECK(known);
}

TEST_CASE("a defender takes the ball from an opponent who stands on it") {
    Scrimmage game;
    game.field(4, {-25, 3});
    const pitch::Player& opponent = game.right(9, {-15, 0});
    game.ball({-15.7, 0});
    game.settle();
    CHECK(game.run_until([&] { return !game.scene.can_kick(opponent); }, 25) < 25);
    CHECK(game.scene.last_touched == Side::left);
    CHECK(game.calls.empty());
}

}  // namespace soccer
