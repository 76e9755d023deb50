#include "rehearsal.hpp"

namespace soccer::pitch {
namespace {

/// Left 7 sends the ball over the touchline at x = 10, and right 5 stands ready to take the kick-in.
Player& reach_kick_in(Rehearsal& game) {
    game.ball({10, 32.5});
    game.act(game.left(7, {9.4, 32.5}), "(kick 100 90)");
    REQUIRE(game.calls == "kick_in_r");
    return game.right(5, {10.6, 34});
}

/// Left 7 passes from the centre to left 9, with two defenders on x = 20 and the goalie behind them.
Player& pass_to_forward(Rehearsal& game, Vec2 forward) {
    game.right(1, {50, 20});
    game.right(2, {20, 15});
    game.right(3, {20, -15});
    Player& receiver = game.left(9, forward);
    game.ball({0.5, 0});
    game.act(game.left(7, {0, 0}), "(kick 100 0)");
    game.ball(receiver.position + Vec2{0.6, 0});
    return receiver;
}

/// Left 3 plays the ball, and it reaches the hands of the left goalie.
Player& pass_to_goalie(Rehearsal& game) {
    game.ball({-29.5, 0});
    game.act(game.left(3, {-30, 0}), "(kick 50 180)");
    game.ball({-49.2, 0});
    return game.left(1, {-50, 0});
}

}  // namespace

TEST_CASE("a match has two halves, which each side kicks off in turn with fresh legs") {
    Rehearsal game{{.length = 40, .kick_off_wait = 5}};
    game.scene.mode = {Mode::before_kick_off};
    const Player& runner = game.left(2, {-20, 0});
    game.act(runner, "(dash 100)");
    CHECK(runner.position == Vec2{-20, 0});
    CHECK(game.play_until_call() == 4);
    CHECK(game.scene.time == 0);
    for (int cycle = 0; cycle < 20; ++cycle) game.act(runner, "(dash 100)");
    CHECK(game.calls == "kick_off_l half_time before_kick_off");
    CHECK(game.scene.time == 20);
    CHECK(runner.stamina.capacity < 130000);

    CHECK(game.play_until_call() == 5);
    CHECK(runner.stamina.capacity == 130600);
    CHECK(game.play_until_call() == 20);
    CHECK(game.calls == "kick_off_l half_time before_kick_off kick_off_r time_up time_over");
    CHECK(game.scene.time == 40);
}

TEST_CASE("at a kick-off all stand in their own half, the others outside the circle, and the kick starts play") {
    Rehearsal game{{.kick_off_wait = 1}};
    game.scene.mode = {Mode::before_kick_off};
    const Player& taker = game.left(9, {-0.5, 0});
    const Player& stray = game.left(10, {30, 0});
    const Player& eager = game.right(9, {2, 0});
    const Player& goalie = game.left(1, {-50, 0});
    game.play();
    CHECK(stray.position.x <= 0);
    CHECK(near(eager.position, {9.45, 0}));
    CHECK(goalie.type->id == 0);
    CHECK(taker.type->id == 1);
    CHECK(stray.type->id == 2);
    CHECK(game.told(taker, "(change_player_type 10") == "(change_player_type 10 2)");
    CHECK(game.told(eager, "(change_player_type 10") == "(change_player_type 10)");
    game.act(taker, "(kick 30 180)");
    CHECK(game.calls == "kick_off_l play_on");
}

TEST_CASE("a goal stops the clock for 51 cycles, and the conceding side kicks off") {
    Rehearsal game;
    const Player& scorer = game.left(9, {40, 0});
    game.ball({48, 6}, {2.5, 0});
    game.play(2);
    CHECK(game.calls == "goal_l_1");
    CHECK(game.scene.score == BySide<int>{1, 0});
    CHECK(game.play_until_call() == 51);
    CHECK(game.calls == "goal_l_1 kick_off_r");
    CHECK(game.scene.time == 3);
    CHECK(game.scene.ball.position == Vec2{});
    CHECK(scorer.position.x < -9);
}

TEST_CASE("a goal depends on where the ball crosses the line, not on where it lands") {
    Rehearsal inside;
    inside.ball({-52.4, 5}, {-1, 2.5});
    inside.referee.judge_cycle(inside.scene);
    inside.play();
    CHECK(inside.calls == "goal_r_1");

    Rehearsal side_netting;
    side_netting.ball({-52.4, 9}, {-1, -2.5});
    side_netting.referee.judge_cycle(side_netting.scene);
    side_netting.play();
    CHECK(side_netting.calls == "goal_kick_l");
}

TEST_CASE("a goal in the last cycles cannot make the match run over") {
    Rehearsal game{{.length = 2}};
    game.scene.mode = {Mode::goal, Side::left};
    game.scene.time = 1;
    game.play(60);
    CHECK(game.scene.mode.kind == Mode::time_over);
    CHECK(game.scene.time == 2);
}

TEST_CASE("a kick-in goes against the last toucher, whose side is kept 9.15 m away") {
    Rehearsal game;
    const Player& taker = reach_kick_in(game);
    CHECK(near(game.scene.ball.position, {10, 34}));
    CHECK(distance(game.scene.players[slot_of(Side::left, 7)].position, {10, 34}) == doctest::Approx(9.45));
    game.act(taker, "(kick 50 90)");
    CHECK(game.calls == "kick_in_r play_on");
}

TEST_CASE("a ball that bounces off a player counts as its touch") {
    Rehearsal game;
    game.right(4, {0.5, 33.95});
    game.ball({0.5, 30});
    game.act(game.left(7, {0.5, 29.4}), "(kick 100 90)");
    game.play();
    CHECK(game.calls == "kick_in_l");
}

TEST_CASE("a ball over the goal line is a corner off a defender and a goal kick off an attacker") {
    Rehearsal corner;
    corner.ball({51, -20});
    corner.act(corner.right(2, {51.5, -20}), "(kick 100 180)");
    CHECK(corner.calls == "corner_kick_l");
    CHECK(near(corner.scene.ball.position, {51.5, -33}));

    Rehearsal goal_kick;
    goal_kick.ball({51, 20});
    goal_kick.act(goal_kick.left(9, {50.5, 20}), "(kick 100 0)");
    CHECK(goal_kick.calls == "goal_kick_r");
    CHECK(near(goal_kick.scene.ball.position, {47, 9.16}));
}

TEST_CASE("a goal kick keeps opponents out of the area, and lasts until the ball has left it") {
    Rehearsal game;
    const Player& lurker = game.left(9, {40, -5});
    game.ball({52, 20}, {1, 0});
    game.play(2);
    CHECK(near(lurker.position, {35.7, -5}));
    game.act(game.right(1, {47.5, 9.16}), "(kick 100 0)");
    CHECK(game.calls == "goal_kick_r");
    game.play_until_call();
    CHECK(game.calls == "goal_kick_r play_on");
    CHECK(game.scene.ball.position.x < 36);
}

TEST_CASE("a player beyond the second-last opponent at the pass is offside when it plays the ball") {
    Rehearsal game;
    Player& forward = pass_to_forward(game, {25, 5});
    SUBCASE("by a kick") { game.act(forward, "(kick 100 0)"); }
    SUBCASE("even after running back") {
        forward.position = {10, 0};
        game.ball({10.6, 0});
        game.act(forward, "(kick 100 0)");
    }
    SUBCASE("or by trying to, within 2.5 m") {
        game.ball({27, 5});
        game.act(forward, "(kick 100 0)");
    }
    CHECK(game.calls == "offside_l");
    CHECK(near(game.scene.ball.position, {20, 5}));
    const int time = game.scene.time;
    game.play(40);
    CHECK(game.calls == "offside_l free_kick_r");
    CHECK(game.scene.time == time + 11);
    CHECK(forward.position.x < 20);
}

TEST_CASE("no offside") {
    Rehearsal game;
    SUBCASE("short of the defenders") { game.act(pass_to_forward(game, {19.9, 5}), "(kick 20 0)"); }
    SUBCASE("once an opponent has played the ball") {
        const Player& forward = pass_to_forward(game, {25, 5});
        game.act(game.right(2, {26.2, 5}), "(kick 1 0)");
        game.act(forward, "(kick 20 90)");
    }
    SUBCASE("in one's own half") {
        game.right(1, {-20, 20});
        game.ball({-29.5, 0});
        game.send(game.left(7, {-30, 0}), "(kick 100 0)");
        const Player& forward = game.left(9, {-1, 0});
        game.play();
        game.ball({-0.4, 0});
        game.act(forward, "(kick 20 0)");
    }
    SUBCASE("from a kick-in") {
        const Player& taker = reach_kick_in(game);
        const Player& forward = game.right(9, {-30, 20});
        game.act(taker, "(kick 50 90)");
        game.calls.clear();
        game.ball({-30.6, 20});
        game.act(forward, "(kick 20 0)");
    }
    CHECK(game.calls.empty());
    CHECK(game.scene.ball.velocity.length() > 0.3);
}

TEST_CASE("a catch gives a free kick, and the goalie may carry the ball twice within its area") {
    Rehearsal game;
    const Player& goalie = game.left(1, {-50, 0});
    game.ball({-49, 0.2}, {-2, 0});
    game.act(goalie, "(catch 0)");
    CHECK(game.calls == "goalie_catch_ball_l free_kick_l");
    game.act(goalie, "(move -40 10)");
    CHECK(distance(game.scene.ball.position, {-40, 10}) == doctest::Approx(0.385));

    SUBCASE("but not three times") {
        game.act(goalie, "(move -40 -10)");
        game.act(goalie, "(move -45 0)");
        CHECK(game.told(goalie, "(error") == "(error too_many_moves)");
        CHECK(goalie.position == Vec2{-40, -10});
        game.act(goalie, "(kick 100 0)");
        CHECK(game.scene.mode.kind == Mode::play_on);
    }
    SUBCASE("and not out of it") {
        game.act(goalie, "(move -30 0)");
        game.play_until_call();
        CHECK(game.calls == "goalie_catch_ball_l free_kick_l catch_fault_l free_kick_r");
    }
}

TEST_CASE("a catch outside the area is a fault, and a field player's does nothing") {
    Rehearsal game;
    game.ball({29.2, 0});
    game.act(game.right(2, {30, 0.4}), "(catch 0)");
    CHECK(game.calls.empty());
    game.act(game.right(1, {30, -0.4}), "(catch 0)");
    CHECK(game.calls == "goalie_catch_ball_r catch_fault_r");
}

TEST_CASE("catching a back pass gives an indirect free kick, from which a second player must touch to score") {
    Rehearsal game;
    Player& goalie = pass_to_goalie(game);
    game.act(goalie, "(catch 0)");
    game.play_until_call();
    CHECK(game.calls == "goalie_catch_ball_l back_pass_l indirect_free_kick_r");
    CHECK(near(game.scene.ball.position, {-47, 0}));
    goalie.position = {-52, 20};
    game.act(game.right(9, {-46.5, 0}), "(kick 100 0)");

    SUBCASE("straight in") {
        game.play_until_call();
        CHECK(game.scene.mode == PlayMode{Mode::goal_kick, Side::left});
    }
    SUBCASE("by way of a teammate") {
        game.act(game.right(10, game.scene.ball.position + Vec2{0, 0.6}), "(kick 10 0)");
        game.play_until_call();
        CHECK(game.scene.mode == PlayMode{Mode::goal, Side::right});
    }
}

TEST_CASE("it is no back pass if only the goalie has kicked since an opponent did") {
    Rehearsal game;
    const Player& goalie = pass_to_goalie(game);
    game.act(game.right(9, {-48.6, 0}), "(kick 1 0)");
    game.act(goalie, "(kick 1 0)");
    game.act(goalie, "(catch 0)");
    CHECK(game.calls == "goalie_catch_ball_l free_kick_l");
}

TEST_CASE("the taker of a restart may kick twice, but not with a dash between") {
    Rehearsal game;
    const Player& taker = reach_kick_in(game);
    game.act(taker, "(kick 3 90)");
    game.act(taker, "(kick 1 90)");
    CHECK(game.calls == "kick_in_r play_on");
    game.act(taker, "(dash 0)");
    game.act(taker, "(kick 1 90)");
    game.play_until_call();
    CHECK(game.calls == "kick_in_r play_on free_kick_fault_r free_kick_l");
}

TEST_CASE("a restart that nobody takes, or a ball that goes nowhere, is dropped after 100 cycles") {
    Rehearsal game;
    SUBCASE("a restart") {
        const Player& taker = reach_kick_in(game);
        CHECK(game.play_until_call() == 100);
        CHECK(game.calls == "kick_in_r drop_ball play_on");
        CHECK(distance(taker.position, game.scene.ball.position) > 9.15);
    }
    SUBCASE("open play, in a penalty area") {
        game.ball({45, -3});
        CHECK(game.play_until_call() == 101);
        CHECK(game.calls == "drop_ball play_on");
        CHECK(near(game.scene.ball.position, {36, -20.16}));
    }
}

TEST_CASE("a tackle through a runner from behind is called about half the time, and one from the front never") {
    const auto fouls_in_100 = [](double tackler_x) {
        int fouls = 0;
        for (int seed = 0; seed < 100; ++seed) {
            Rehearsal game{{}, static_cast<std::uint64_t>(seed)};
            Player& tackler = game.right(4, {tackler_x, 0});
            tackler.body = degrees(tackler_x < 0 ? 0 : 180);
            game.ball({0.4, 0});
            game.act(game.left(9, {0, 0}), "(dash 0)");
            game.act(tackler, "(tackle 0)");
            fouls += game.calls == "foul_charge_r";
        }
        return fouls;
    };
    CHECK(std::abs(fouls_in_100(-0.7) - 50) < 16);
    CHECK(fouls_in_100(1.1) == 0);
}

}  // namespace soccer::pitch
