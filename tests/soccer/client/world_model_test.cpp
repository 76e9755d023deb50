#include <devs/random.hpp>
#include <soccer/world/lookout.hpp>
#include <soccer/world/perception.hpp>
#include <soccer/world/speech.hpp>

#include <doctest/doctest.h>

#include <set>

#include "server_text.hpp"

namespace soccer {
namespace {

using server_text::Eye;

struct Watcher {
    Perception perception;
    Eye eye{{-10, 5}, degrees(0)};
    server_text::Body body;

    explicit Watcher(char side = 'l') {
        perception.note_sent({.init = Init{"Ours"}});
        receive(fmt::format("(init {} 7 play_on)", side));
    }
    void receive(std::string_view datagram) {
        perception.receive(datagram, std::chrono::milliseconds{100 * body.time});
    }
    const Situation& cycle(std::string_view objects = {}, std::string_view speech = {}) {
        ++body.time;
        receive(server_text::sense_body(body));
        if (!speech.empty()) receive(fmt::format("(hear {} 0 our 2 \"{}\")", body.time, speech));
        receive(eye.see(body.time, objects));
        return *perception.perceive();
    }
};

TEST_CASE("distance bounds hold the truth, and nothing that would read otherwise") {
    devs::Random random{1};
    for (int trial = 0; trial < 2000; ++trial) {
        const double step = trial % 2 == 0 ? 0.1 : 0.01;
        const double truth = std::exp(random.uniform(-2, 4.8));
        const double reported = seen_distance(truth, step);
        const Interval bounds = distance_bounds(reported, step);
        CHECK(bounds.contains(truth));
        CHECK(seen_distance(bounds.high * 0.9999, step) == reported);
        CHECK(seen_distance(bounds.high * 1.0001, step) > reported);
        CHECK(seen_distance(bounds.low * 0.9999, step) < reported);
        CHECK(distance_bounds(reported, step, 20).contains(truth));
    }
}

TEST_CASE("lines give the face") {
    const auto face = [](std::string_view see) {
        return face_from_lines(std::get<Sighting>(parse_server_message(see)));
    };
    CHECK(face("(see 0 ((l r) 67.4 86))") == degrees(4));
    CHECK(face("(see 0 ((l t) 28.8 -57))") == degrees(-123));
    CHECK(face("(see 0 ((l t) 3 -80) ((l b) 72 -80))") == degrees(80));  // from beyond the top line
}

TEST_CASE("one sighting places a player of either side, in its own coordinates") {
    devs::Random random{2};
    double total = 0;
    constexpr int trials = 200;
    for (int trial = 0; trial < trials; ++trial) {
        const Side side = trial % 2 == 0 ? Side::left : Side::right;
        Watcher watcher{letter(side)};
        watcher.eye = {{random.uniform(-35, 35), random.uniform(-15, 15)}, degrees(random.uniform(-180, 180))};
        const PlayerPosition self = watcher.cycle().self;
        REQUIRE(self.known);
        CHECK((self.face() - mirrored_for(side, watcher.eye.face)).abs() < 2);
        total += distance(self.position, mirrored_for(side, watcher.eye.position));
    }
    CHECK(total / trials < 0.15);
}

TEST_CASE_FIXTURE(Watcher, "a player that the referee has moved finds itself at the next sighting") {
    cycle();
    eye.position = {20, -12};
    CHECK(distance(cycle().self.position, eye.position) < 0.3);
}

TEST_CASE_FIXTURE(Watcher, "without a sighting the position follows the sensed speed") {
    const Vec2 start = cycle().self.position;
    receive(server_text::sense_body({.time = ++body.time, .speed = 0.4, .speed_direction = 90}));
    const Situation& now = *perception.perceive();
    CHECK(!now.sighted);
    CHECK(distance(now.self.position, start + Vec2{0, 1}) < 0.03);
}

TEST_CASE_FIXTURE(Watcher, "the ball's velocity is followed, also through a kick") {
    physics::Motion ball{{0, 3}, {0.5, 0.4}};
    const auto watch = [&](int cycles, Vec2 kick) {
        BallPosition belief;
        for (int step = 0; step < cycles; ++step) {
            ball = physics::step(ball, physics::ball_dynamics({}), step == 0 ? kick : Vec2{});
            belief = cycle(eye.object("b", ball.position, 0.1, ball.velocity)).ball;
        }
        return belief;
    };
    BallPosition belief = watch(8, {});
    CHECK(distance(belief.position, ball.position) < 0.25);
    CHECK(distance(belief.velocity, ball.velocity) < 0.06);
    belief = watch(1, {-1, -2});
    CHECK(distance(belief.velocity, ball.velocity) < 0.2);
}

TEST_CASE_FIXTURE(Watcher, "a ball is remembered out of view, and forgotten when missing from view") {
    cycle(eye.object("b", {0, 5}, 0.1, Vec2{}));
    eye.face = degrees(body.neck = 80);
    const BallPosition remembered = cycle().ball;
    CHECK((remembered.known && remembered.age == 1));
    eye.face = degrees(body.neck = 0);
    CHECK(!cycle().ball.known);
}

TEST_CASE_FIXTURE(Watcher, "players keep their identity and age between sightings") {
    cycle(eye.object(R"(p "Them" 9 goalie)", {10, 0}) + eye.object(R"(p "Ours" 2)", {10, 10}));
    const Situation& blurred = cycle(eye.object(R"(p "Them")", {10, 0.7}) + eye.object(R"(p "Ours")", {10, 10}));
    REQUIRE(blurred.opponents.players.size() == 1);
    CHECK(blurred.opponents.goalie() == blurred.opponents.find(9));
    CHECK(distance(blurred.opponents.players[0].position, {10, 0.7}) < 1);

    eye.face = degrees(body.neck = 80);
    cycle();
    const TrackedPlayer* unseen = cycle().teammates.find(2);
    REQUIRE(unseen);
    CHECK(unseen->age == 2);
    eye.face = degrees(body.neck = 0);
    CHECK(cycle().teammates.players.empty());
}

TEST_CASE_FIXTURE(Watcher, "a player out of sight runs on, and shifts with the ball") {
    for (int step = 0; step < 4; ++step)
        cycle(eye.object(R"(p "Them" 5)", {0, 7 + 0.6 * step}) + eye.object(R"(p "Them" 6)", {0, 2}));
    eye.face = degrees(body.neck = -80);
    OpponentPosition opponents;
    for (int step = 0; step < 8; ++step) opponents = cycle(eye.object("b", {-12.0 + 2 * step, -20})).opponents;
    REQUIRE(opponents.players.size() == 2);
    CHECK(opponents.find(5)->position.y > 10);
    CHECK(opponents.find(6)->position.x > 1);
    CHECK(std::abs(opponents.find(6)->position.y - 2) < 1);
}

TEST_CASE("a report survives being spoken") {
    devs::Random random{3};
    for (int trial = 0; trial < 300; ++trial) {
        // The first trial takes the greatest value of every field.
        const auto within = [&](double reach) { return trial == 0 ? reach : random.uniform(-reach, reach); };
        const Report said{{{within(53.9), within(34.9)}, {within(2.9), within(2.9)}},
                          std::abs(within(1.5)),
                          {trial % 2 == 0 ? Team::theirs : Team::ours, 11 - trial % 11, {within(54), within(36)}}};
        CHECK_NOTHROW(to_text({.say = encode(said)}));
        const Report heard = decode_report(encode(said)).value();
        CHECK(distance(heard.ball.position, said.ball.position) < 0.071);
        CHECK(distance(heard.ball.velocity, said.ball.velocity) < 0.071);
        CHECK(distance(heard.player.position, said.player.position) < 0.5);
        CHECK((heard.player.team == said.player.team && heard.player.unum == said.player.unum));
        CHECK(heard.ball_error >= said.ball_error);
        const Lookabout players =
            decode_lookabout(encode(Lookabout{{{}, said.player, {Team::theirs, 11, {54, 36}}}})).value();
        CHECK(players[1].position == heard.player.position);
        CHECK((players[1].unum == said.player.unum && players[2].unum == 11));
    }
    CHECK(!decode_report("pass 7"));
    CHECK(!decode_report("__________"));
}

TEST_CASE_FIXTURE(Watcher, "a teammate behind the kicker learns of a pass as it is played") {
    Commands commands{.body = Kick{100}};
    share_sightings(commands, cycle(eye.object("b", eye.position + Vec2{0.5, 0}, 0.1, Vec2{})));

    Watcher listener;
    listener.eye = {{-30, 0}, degrees(180)};
    const Situation& heard = listener.cycle({}, commands.say.value());
    CHECK(heard.ball.known);
    CHECK(distance(heard.ball.position, eye.position + Vec2{3.1, 0}) < 0.3);
    CHECK(distance(heard.ball.velocity, {2.43, 0}) < 0.2);
}

TEST_CASE("the lookout sweeps all that the neck can reach") {
    Lookout lookout;
    Situation now;
    now.sighted = true;
    std::set<long> thirds;
    for (now.body.cycle = 30; now.body.cycle < 40; ++now.body.cycle) {
        Commands commands;
        lookout.complete(commands, now);
        now.body.view_width = commands.change_view.value_or(now.body.view_width);
        now.self.neck += degrees(commands.turn_neck.value().moment);
        CHECK(now.self.neck.abs() <= 90);
        thirds.insert(std::lround(now.self.neck.degrees() / 70));
    }
    CHECK(thirds.size() == 3);
}

TEST_CASE("the lookout keeps a contested ball in view through a turn") {
    Situation now;
    now.status.mode = {Mode::play_on};
    now.ball = {.known = true, .position = {0, 10}};
    now.opponents.players.push_back({.position = {1, 10}});
    Commands commands{.body = Turn{150}};
    Lookout{}.complete(commands, now);
    CHECK(commands.change_view == ViewWidth::narrow);
    CHECK(std::abs(150 + commands.turn_neck.value().moment - 90) < 20);
}

}  // namespace
}  // namespace soccer
