#include <devs/error.hpp>
#include <soccer/replay/capture.hpp>
#include <soccer/replay/truth.hpp>

#include <tests/support/scratch.hpp>

#include <doctest/doctest.h>

namespace soccer {
namespace {

TEST_CASE_FIXTURE(Scratch, "a capture reads alike with a byte order mark, CRLF, CR and blank lines") {
    const auto lines = read_capture(write("file",
                                          "\xEF\xBB\xBF"
                                          "0\t>\t(init A)\r\n\r\n15\t<\t(think)\r16\t<\t(ok)"));
    REQUIRE(lines.size() == 3);
    CHECK(to_text(lines[0]) + to_text(lines[1]) == "0\t>\t(init A)\n15\t<\t(think)\n");
}

TEST_CASE_FIXTURE(Scratch, "a mistake in a capture or a truth is named with its line") {
    CHECK_THROWS_WITH_AS(read_capture(write("file", "0\t<\t(think)\n1\t=\t(think)\n")),
                         doctest::Contains(":2: expected < or > and a tab, found \"=\""), devs::ModelError);
    CHECK_THROWS_WITH_AS(read_capture(write("file", "\x1f\x8b\x08")), doctest::Contains("uncompressed"),
                         devs::ModelError);
    CHECK_THROWS_WITH_AS(TruthFile{write("file", "cycle\tx\ty\n1\t2\t3,5\n")},
                         doctest::Contains(":2: expected a number under y, found \"3,5\""), devs::ModelError);
    CHECK_THROWS_WITH_AS(TruthFile{write("file", "ULG6\n(playmode 1 play_on)\n(show 1 ((b) 0")},
                         doctest::Contains(":3: expected a whole record"), devs::ModelError);
}

TEST_CASE_FIXTURE(Scratch, "a game log gives the player's truth in open play") {
    const std::string players = "((l 1) 0 0 0 0 0 0 0 0 (v h 60)) ((r 2) 3 0x1 10 -4 0 0 45 0 (v h 60) (c 1 2)))\n";
    const TruthFile log{write("file", "ULG6\n(playmode 1 kick_off_l)\n(show 1 ((b) 0 0 0 0) " + players +
                                          "(playmode 2 play_on)\n(show 2 ((b) 1.5 2 0.5 0) " + players)};
    const GameStatus status{.side = Side::right, .unum = 2, .mode = {Mode::play_on}};
    CHECK(!log.at({.time = 1, .status = status}));
    const Truth truth = log.at({.time = 2, .status = status}).value();
    CHECK(truth.position == Vec2{10, -4});
    CHECK(truth.body == degrees(45));
    CHECK(truth.ball == Vec2{1.5, 2});
    CHECK(truth.players.size() == 1);
}

TEST_CASE_FIXTURE(Scratch, "the examples' Planner and particle filter are each chosen by one edit") {
    const Ran ran = run(R"(
        sed 's/"player_position"/"particle_filter"/; s/team_planner/my_planner/' \
            $CHECKOUT/soccer/agent.json >my.json
        capture=$CHECKOUT/docs/examples/captures/midfielder
        soccer_student replay $capture.tsv --agent my.json --truth $capture.truth.tsv --set PlayerPosition.particles=50)");
    CHECK(ran.code == 0);
    CHECK(ran.out.find("(move -10 11)") != std::string::npos);
    CHECK(ran.err.find("mean error 0.0") != std::string::npos);
}

}  // namespace
}  // namespace soccer
