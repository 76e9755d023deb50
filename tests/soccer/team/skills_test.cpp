#include <soccer/geometry/areas.hpp>
#include <soccer/skills/interception.hpp>
#include <soccer/skills/kicking.hpp>
#include <soccer/skills/pacing.hpp>
#include <soccer/skills/running.hpp>
#include <soccer/world/forecast.hpp>
#include <tests/soccer/team/scrimmage.hpp>

namespace soccer {
namespace {

/// A fresh default player at the centre spot, facing +x, who knows everything exactly.
Situation exact_situation(physics::Motion ball = {{30, 0}, {}}) {
    Situation now;
    now.status.unum = 2;
    now.status.mode = {Mode::play_on};
    now.body.stamina = now.server->stamina_max;
    now.body.stamina_capacity = now.server->stamina_capacity;
    now.self.known = now.ball.known = true;
    now.ball.position = ball.position;
    now.ball.velocity = ball.velocity;
    return now;
}

void advance(Situation& now, const BodyCommand& command) {
    const Forecast next = forecast(now, command);
    now.self.position = next.self.position;
    now.self.velocity = next.self.velocity;
    now.self.body = next.body;
    now.ball.position = next.ball.position;
    now.ball.velocity = next.ball.velocity;
}

}  // namespace

TEST_CASE("a stride steers with the legs and keeps running") {
    for (const double bend : {-30.0, 10.0, 30.0}) {
        Situation now = exact_situation();
        now.self.velocity = {0.4, 0};
        const BodyCommand command = skills::stride(now, degrees(bend), 100);
        CHECK(std::holds_alternative<LegDash>(command));
        advance(now, command);
        CHECK(now.self.body.degrees() == doctest::Approx(bend).epsilon(0.01));
        CHECK(now.self.position.x > 0.8);
    }
    CHECK(std::holds_alternative<Turn>(skills::stride(exact_situation(), degrees(170), 100)));
}

TEST_CASE("a run ends at rest on its target, in the stance asked for") {
    for (int direction = 0; direction < 360; direction += 45) {
        Situation now = exact_situation();
        const Vec2 target = Vec2::polar(10, degrees(direction));
        for (int cycle = 0; cycle < 16; ++cycle) advance(now, skills::run_to(now, target, 0.3, 100, degrees(90)));
        CHECK(pitch::near(now.self.position, target, 0.3));
        CHECK((now.self.body - degrees(90)).abs() < 1);
    }
}

TEST_CASE("an interception takes as long as it was planned to") {
    devs::Random random{1};
    constexpr int trials = 300;
    int on_time = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const Vec2 place = Vec2::polar(random.uniform(3, 15), degrees(random.uniform(-180, 180)));
        const Angle course = (-place).direction() + degrees(random.uniform(-50, 50));
        Situation now = exact_situation({place, Vec2::polar(random.uniform(0, 2), course)});
        const skills::BallPath path{{now.ball.position, now.ball.velocity}, now.server->ball_decay};
        const int sure = skills::cycles_to_meet(path, skills::own_reach(now), 0, 0.15);
        int cycles = 0;
        for (; cycles < 60 && !now.ball_kickable(); ++cycles) advance(now, skills::intercept(now, false));
        CHECK(now.ball_kickable());
        if (cycles <= sure + 1) ++on_time;
    }
    CHECK(on_time > 0.9 * trials);
}

TEST_CASE("a kick builds up speed in any direction, with at most two touches to tee it up") {
    for (int direction = 0; direction < 360; direction += 30) {
        Situation now = exact_situation({{-0.9, 0.3}, {}});
        const Vec2 target = Vec2::polar(20, degrees(direction));
        int touches = 0;
        for (; touches < 5 && now.ball_kickable(); ++touches) advance(now, skills::kick_to(now, target, 2.8));
        CHECK(touches <= 3);
        CHECK(now.ball.velocity.length() / now.server->ball_decay > (direction == 0 ? 2.79 : 2.25));
        CHECK((now.ball.velocity.direction() - (target - now.ball.position).direction()).abs() < 0.1);
    }
}

TEST_CASE("holding moves the ball to the side away from an opponent") {
    Situation now = exact_situation({{0.7, 0}, {}});
    now.opponents.players.push_back({.position = {2, 0}, .body = degrees(180)});
    CHECK(skills::exposure(now, now.ball.position) > 0.9);
    advance(now, skills::hold(now, field::their_goal));
    CHECK(now.ball_kickable());
    CHECK(skills::exposure(now, now.ball.position) < 0.1);
}

TEST_CASE("a player with no stamina or capacity left still runs on its extra stamina") {
    Situation now = exact_situation();
    now.body.stamina = now.body.stamina_capacity = 0;
    CHECK(skills::affordable_power(now, true) == 50);
}

TEST_CASE("sprinting for a whole half does no lasting harm, and an easy run keeps a reserve") {
    for (const bool urgent : {true, false}) {
        Situation now = exact_situation();
        physics::Stamina stamina = physics::fresh_stamina(now.own_type(), *now.server);
        for (now.body.time = 0; now.body.time < 2800; ++now.body.time) {
            stamina = physics::step(stamina, skills::affordable_power(now, urgent), now.own_type(), *now.server);
            now.body.stamina = stamina.level;
            now.body.stamina_capacity = stamina.capacity;
        }
        CHECK(stamina.recovery == 1);
        CHECK(stamina.effort == 1);
        CHECK((stamina.level > 4000) == !urgent);
    }
}

TEST_CASE("only a goalie catches, and only inside its area") {
    Situation now = exact_situation({{-44, 0.5}, {}});
    now.self.position = {-45, 0};
    CHECK_FALSE(skills::catch_ball(now, 0.5));
    now.status.goalie = true;
    CHECK(skills::catch_ball(now, 0.5));
    now.self.position = {-36.5, 0};
    now.ball.position = {-35.8, 0};
    CHECK_FALSE(skills::catch_ball(now, 0.5));
}

TEST_CASE("a dribbler takes the ball 25 metres at more than 0.7 metres a cycle") {
    Scrimmage game;
    const pitch::Player& player = game.field(2, {0, 0}, Scrimmage::always({Strategy::Kind::attack, {40, 10}}));
    game.ball({0.6, 0.3});
    game.settle();
    CHECK(game.run_until([&] { return player.position.length() > 25; }, 60) < 36);
    CHECK(distance(game.scene.ball.position, player.position) < 2);
}

}  // namespace soccer
