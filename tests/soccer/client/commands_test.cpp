#include <soccer/protocol/commands.hpp>

#include <doctest/doctest.h>

#include <cmath>
#include <stdexcept>

namespace soccer {
namespace {

std::string body_text(const BodyCommand& command, const ServerParams& limits = {}) {
    return to_text({.body = command}, limits);
}

TEST_CASE("every command survives reading and writing") {
    for (const char* text :
         {"(init Team+1 (version 19) (goalie))", "(reconnect A 3)", "(dash 88.187 -45)", "(dash (l 100 0)(r 40 180))",
          "(dash (r 5 0))", "(turn -180)", "(kick 27.099 -100.792)", "(tackle 10 on)", "(catch -30)",
          "(move -15 0.001)",
          R"x((turn 1)(turn_neck -90)(change_view wide)(change_focus 2 -3)(say "a )(<_>")(pointto 5 6)(done))x",
          "(pointto off)(attentionto off)", "(attentionto opp 4)(ear (off opp))(ear (on our partial))(clang (ver 7 8))",
          "(sense_body)(score)(synch_see)(gaussian_see)(bye)"}) {
        Commands commands;
        CHECK(parse_commands(text, commands));
        CHECK(to_text(commands) == text);
    }
}

TEST_CASE("a catch at a ball 100 degrees to the side is sent within 90") {
    CHECK(body_text(Catch{degrees(100)}) == "(catch 90)");
    CHECK(body_text(Catch{degrees(-100)}) == "(catch -90)");
}

TEST_CASE("limits come from the server's parameters") {
    CHECK(body_text(Dash{150}) == "(dash 100 0)");
    CHECK(body_text(Dash{150}, {.max_dash_power = 120}) == "(dash 120 0)");
    CHECK(body_text(Catch{degrees(100)}, {.max_catch_angle = 45}) == "(catch 45)");
    CHECK(body_text(Kick{50, degrees(270)}) == "(kick 50 -90)");
}

TEST_CASE("numbers are written as the server can read them") {
    CHECK(body_text(Turn{std::nan("")}) == "(turn 0)");
    CHECK(body_text(Turn{-1e-9}) == "(turn 0)");
    CHECK(body_text(Turn{0.9996}) == "(turn 1)");
    CHECK(body_text(Turn{-0.05}) == "(turn -0.05)");
    CHECK(body_text(Move{{HUGE_VAL, 100}}) == "(move 2147483647 100)");
}

TEST_CASE("text cannot break out of its command") {
    CHECK_THROWS_AS(to_text({.say = R"x(")(bye)x"}), std::invalid_argument);
    CHECK_THROWS_AS(to_text({.say = "elevenchars"}), std::invalid_argument);
    CHECK_THROWS_AS(to_text({.init = Init{"A)(bye"}}), std::invalid_argument);
    CHECK_THROWS_AS(to_text({.attention_to = AttentionTo{1, "our 1)(bye"}}), std::invalid_argument);
}

TEST_CASE("commands are read as the server takes them") {
    Commands commands;
    CHECK(parse_commands("(kick 10 270)(dash 100)", commands));
    CHECK(!parse_commands("(turn_neck 5)(change_view wide)(turn nan)(done)", commands));
    CHECK(to_text(commands) == "(kick 10 180)(turn_neck 5)(change_view wide)");
}

}  // namespace
}  // namespace soccer
