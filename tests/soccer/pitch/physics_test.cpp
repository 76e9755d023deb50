#include "rehearsal.hpp"

#include <soccer/physics/ball_contact.hpp>
#include <soccer/physics/running.hpp>

namespace soccer::pitch {

TEST_CASE("a dash is strongest ahead, weakest to the side, and unequal legs turn the body") {
    const PlayerType type;
    const ServerParams server;
    const physics::Stamina fresh = physics::fresh_stamina(type, server);
    CHECK(near(physics::stride(Dash{100}, fresh, type, server).acceleration, {0.6, 0}));
    CHECK(near(physics::stride(Dash{100, degrees(90)}, fresh, type, server).acceleration, {0, 0.24}));
    CHECK(near(physics::stride(Dash{500, degrees(180)}, fresh, type, server).acceleration, {-0.42, 0}));
    CHECK(physics::stride(Dash{-50}, fresh, type, server).cost == 0);

    const physics::Stride swerve = physics::stride(LegDash{Dash{100}, Dash{0}}, fresh, type, server);
    CHECK(near(swerve.acceleration, {0.3, 0}));
    CHECK(swerve.turn == doctest::Approx(57.2958));
    CHECK(swerve.cost == 50);
    CHECK(physics::stride(LegDash{std::nullopt, Dash{100}}, fresh, type, server).turn == 0);

    const physics::Stride spent = physics::stride(Dash{100}, {.level = 0}, type, server);
    CHECK(spent.cost == 50);
    CHECK(spent.turn < 0);
    CHECK(physics::stride(Turn{270}, 0.4, type, server).turn == doctest::Approx(60));
}

TEST_CASE("stamina below 2400 costs effort and recovery, and gains end with the capacity") {
    const PlayerType type;
    const ServerParams server;
    const physics::Stamina tired = physics::step({2450, 1, 1, 1000}, 100, type, server);
    CHECK(tired.effort == doctest::Approx(0.995));
    CHECK(tired.recovery == doctest::Approx(0.998));
    CHECK(tired.level == doctest::Approx(2350 + 45 * 0.998));
    const physics::Stamina drained = physics::step({5000, 0.9, 1, 10}, 0, type, server);
    CHECK(drained.level == 5010);
    CHECK(drained.capacity == 0);
    CHECK(drained.effort == doctest::Approx(0.91));
}

TEST_CASE("kicks, tackles and catches weaken with the ball's distance and bearing") {
    PlayerType type;
    const ServerParams server;
    CHECK(near(physics::kick_acceleration({100}, {0.385, 0}, type, server), {2.7, 0}));
    CHECK(near(physics::kick_acceleration({200, degrees(90)}, {-1.085, 0}, type, server), {0, 1.35}));
    CHECK(physics::kick_noise(100, {0.385, 0}, 0, type, server) == doctest::Approx(0.1));
    CHECK(physics::tackle_chance({1, 0.625}, false, server) == doctest::Approx(1 - 2.0 / 64));
    CHECK(physics::tackle_chance({-0.1, 0}, false, server) == 0);
    CHECK(near(physics::tackle_acceleration(degrees(90), {1, 0}, server), {0, 1.35}));

    type.catchable_area_l_stretch = 1.25;
    CHECK(physics::catch_chance({}, {0.9, 0.4}, type, server) == doctest::Approx(1));
    CHECK(physics::catch_chance({}, {1.2, 0}, type, server) == doctest::Approx(0.5));
    CHECK(physics::catch_chance({}, {0.5, 0.6}, type, server) == 0);
    CHECK(physics::catch_chance({degrees(180)}, {-0.8, 0}, type, server) == 0);
}

TEST_CASE("without noise the pitch does just what an agent predicts") {
    Rehearsal game;
    const Player& player = game.left(5, {-10, -10});
    game.ball({20, 20}, {-1, -0.5});
    const physics::Motion ball = game.scene.ball;
    physics::Runner predicted{player, player.body, player.stamina};
    devs::Random random{7};
    const auto any_dash = [&] {
        return Dash{std::rint(random.uniform(0, 100)), degrees(std::rint(random.uniform(-180, 180)))};
    };
    for (int cycle = 0; cycle < 60; ++cycle) {
        const std::array<BodyCommand, 3> choices{any_dash(), LegDash{any_dash(), any_dash()}, Turn{cycle * 5.0 - 150}};
        const BodyCommand& command = choices[random.below(choices.size())];
        game.act(player, to_text(Commands{.body = command}));
        predicted = physics::step(predicted, command, *player.type, game.scene.server());
    }
    CHECK(near(player.position, predicted.motion.position, 1e-9));
    CHECK((player.body - predicted.body).abs() < 1e-9);
    CHECK(player.stamina.level == doctest::Approx(predicted.stamina.level));
    CHECK(near(game.scene.ball.position, physics::coast(ball, 0.94, 60).position, 1e-9));
    CHECK(physics::cycles_to_cover(distance(ball.position, game.scene.ball.position), ball.velocity.length(), 0.94) ==
          doctest::Approx(60));
}

TEST_CASE("noise moves the ball by up to a twentieth of its speed") {
    devs::Random random{3};
    Scene scene{draw_conditions(random)};
    scene.mode = {Mode::play_on};
    double greatest = 0;
    for (int trial = 0; trial < 300; ++trial) {
        scene.ball = {{{0, 0}, {2, 0}}};
        move_all(scene, random);
        greatest = std::max(greatest, distance(scene.ball.position, {2, 0}));
    }
    CHECK(greatest <= 0.1);
    CHECK(greatest > 0.095);
}

TEST_CASE("overlapping objects are parted about their midpoint and rebound") {
    Rehearsal game;
    Player& runner = game.left(2, {0, 10});
    const Player& wall = game.right(2, {1, 10});
    runner.velocity = {0.6, 0};
    game.play();
    CHECK(near(runner.position, {0.5, 10}));
    CHECK(near(wall.position, {1.1, 10}));
    CHECK(near(runner.velocity, {-0.024, 0}));
    CHECK(holds(game.told(wall, "(sense_body"), "(collision (player))"));
}

TEST_CASE("a fast ball passes through a player but bounces off a post") {
    Rehearsal game;
    game.left(2, {1, 0});
    game.ball({0, 0}, {2, 0});
    game.play();
    CHECK(near(game.scene.ball.position, {2, 0}));

    game.ball({51, 7.07}, {2, 0});
    game.play();
    CHECK(near(game.scene.ball.position, {52.295 - 0.705, 7.07}));
    CHECK(near(game.scene.ball.velocity, {-1.88, 0}));
    CHECK(game.calls.empty());
}

TEST_CASE("only the first body command of a cycle counts, and a tackle costs ten cycles") {
    Rehearsal game;
    const Player& player = game.left(2, {10, 10});
    game.send(player, "(turn 90)");
    game.act(player, "(dash 100)");
    CHECK(player.position == Vec2{10, 10});
    game.act(player, "(tackle 0)");
    for (int cycle = 0; cycle < 9; ++cycle) game.act(player, "(dash 100)");
    CHECK(player.counts.dash == 0);
    game.act(player, "(dash 100)");
    CHECK(near(player.position, {10, 10.6}));
}

TEST_CASE("player types are drawn within the server's range of top speeds") {
    devs::Random random{11};
    const Conditions conditions = draw_conditions(random);
    REQUIRE(conditions.types.size() == 18);
    CHECK(conditions.types[0] == PlayerType{});
    for (const PlayerType& type : conditions.types) {
        const double speed = 100 * type.dash_power_rate * type.effort_max / (1 - type.player_decay);
        CHECK((speed > 0.75 && speed < 1.05));
        CHECK(type.inertia_moment == doctest::Approx(5 + 25 * (type.player_decay - 0.4)));
    }
    CHECK(conditions.types[1].player_decay != conditions.types[2].player_decay);
}

}  // namespace soccer::pitch
