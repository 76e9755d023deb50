#include <soccer/match/report.hpp>
#include <soccer/match/terminal_view.hpp>
#include <tests/support/scratch.hpp>
#include "rehearsal.hpp"

namespace soccer::pitch {
namespace {

/// Runs a script that stops at its first failure. In it, `match` is a short match of the simple agent.
Scratch::Ran run_matches(const Scratch& scratch, const std::string& script) {
    return scratch.run(R"(set -e
        teams='--left soccer/agents/simple.json --right soccer/agents/simple.json'
        match() { rtdevs-soccer match $teams --cycles 30 --set pitch.referee.kick_off_wait=3 "$@"; }
        )" + script);
}

#define CHECK_PASSES(ran) CHECK_MESSAGE((ran).code == 0, (ran).out, (ran).err)

TEST_CASE("a seed gives the same match in virtual time, in real time and from a recording, and another seed does not") {
    const Scratch scratch;
    const Scratch::Ran ran = run_matches(scratch, R"(
        match --seed 5 --out virtual --json --record virtual.rec --trace virtual.trace --trace-only 'left[6]'
        match --seed 5 --out real --realtime --speed 100 >/dev/null
        rtdevs-soccer match --replay virtual.rec --out replayed --trace replayed.trace --trace-only 'left[6]' >/dev/null
        match --seed 6 --out other >/dev/null
        diff -rq virtual real
        diff -rq virtual replayed
        cmp virtual.trace replayed.trace
        ! cmp -s virtual/match.rcg other/match.rcg)");
    CHECK_PASSES(ran);
    CHECK(holds(ran.out, R"({"score":[0,0],"cycles":30,"finished":true,"seed":5,"teams":["Yellow","Blue"],)"));
    CHECK(holds(ran.err, "00:00  Kick-off for Yellow\n00:01  Half time\n00:01  Kick-off for Blue\n00:03  Full time\n"));
    CHECK(holds(scratch.read("virtual.trace"), "left[6].Planner"));
    CHECK(holds(scratch.read("virtual/match.rcg"), "\n(playmode 30 time_over)\n(show 30 ((b) "));
}

TEST_CASE("a match whose activities ran on threads replays exactly") {
    const Scratch::Ran ran = run_matches({}, R"(
        rtdevs-soccer match --cycles 20 --set pitch.referee.kick_off_wait=3 --realtime --speed 10 --placement pool \
            --record match.rec --out live
        rtdevs-soccer match --replay match.rec --out replayed
        diff -rq live replayed)");
    CHECK_PASSES(ran);
}

TEST_CASE("a signal keeps what was played") {
    for (const std::string kind : {"", "--realtime --speed 100"}) {
        const Scratch scratch;
        const Scratch::Ran ran = run_matches(scratch, "rtdevs-soccer match $teams --cycles 100000 " + kind + R"( &
            until test -s match.rcg; do kill -0 $!; sleep 0.02; done
            kill -TERM $!
            wait $!)");
        CHECK_PASSES(ran);
        CHECK(holds(ran.out, " Blue (stopped at cycle "));
        CHECK(scratch.read("match.rcg").ends_with(")))\n"));
        CHECK(scratch.read("match.html").ends_with("</html>\n"));
    }
}

TEST_CASE("a wrong call is refused before the files of the last match are touched") {
    const Scratch scratch;
    scratch.write("match.rcg", "kept");
    scratch.write("empty.json", R"({"components": {}})");
    const std::pair<const char*, const char*> mistakes[]{
        {"--left absent.json", "absent.json"},
        {"--right empty.json", "empty.json: an agent needs the input \"in\""},
        {"--left-name '<b>'", "\"<b>\" is not a team name"},
        {"--left-name Blue", "both teams are named \"Blue\""},
        {"--cycles 0", "1 to 120000 cycles, not 0"},
        {"--set pitch.physics.nois=false", "nois"},
        {"--speed 2", "need --realtime"},
        {"--out match.rcg", "cannot make the folder"},
        {"--trace match.rcg", "would overwrite"},
        {"--replay match.rec --seed 1", "from the recording"},
    };
    for (const auto& mistake : mistakes) {
        const Scratch::Ran ran = scratch.run(std::string{"rtdevs-soccer match "} + mistake.first);
        CHECK(ran.code == 2);
        CHECK(holds(ran.err, mistake.second));
        CHECK(scratch.read("match.rcg") == "kept");
    }
}

TEST_CASE("a formation that --set names is found from the working folder, although the agent is built in") {
    const Scratch::Ran ran = run_matches({}, R"(
        cp "$CHECKOUT/soccer/formations/4-3-3.json" mine.json
        rtdevs-soccer match --cycles 2 --set pitch.referee.kick_off_wait=1 --set left.Planner.formation=mine.json)");
    CHECK_PASSES(ran);
}

TEST_CASE("a series gives the same matches on any number of threads, and each is the match of its seed") {
    const Scratch::Ran ran = run_matches({}, R"(
        series() { rtdevs-soccer series $teams --cycles 30 --set pitch.referee.kick_off_wait=3 --matches 2 "$@"; }
        series --jobs 1 >one
        series --jobs 2 >two
        cmp one two
        share=$(tail -1 one | grep -o '"possession":{"left":[0-9.]*' | cut -d: -f3)
        match --seed 1 --no-files --json | grep -F "\"possession\":[$(LC_ALL=C printf %.3f "$share"),"
        test ! -e match.rcg)");
    CHECK_PASSES(ran);
    CHECK(holds(ran.err, "95% confidence"));
    CHECK(holds(ran.err, "goal_difference"));
}

TEST_CASE("the statistics count a shot once, and only if it is bound for the goal") {
    Rehearsal pitch;
    match::Statistics statistics;
    const auto play = [&](int cycles) {
        for (; cycles > 0; --cycles) {
            pitch.play();
            statistics.add(pitch.scene);
        }
    };
    const Player& striker = pitch.left(9, {39.5, 0});
    pitch.ball({40, 0});
    pitch.send(striker, "(kick 100 45)");
    play(2);
    CHECK(statistics.shots == BySide<int>{0, 0});

    pitch.ball({40, 0});
    pitch.send(striker, "(kick 100 0)");
    play(10);
    CHECK(statistics.shots == BySide<int>{1, 0});
    CHECK(match::result_text(statistics) ==
          "Ours 1 - 0 Theirs (stopped at cycle 8)\n"
          "  possession       100%   0%\n"
          "  shots               1    0\n");
}

TEST_CASE("the terminal's pitch fits 80 by 24, and each drawing covers the last") {
    Rehearsal pitch;
    pitch.scene.teams = {"FifteenLetters-", "FifteenLetters+"};
    pitch.left(11, {-57.5, -39});
    match::TerminalPitch view;
    const std::string first = view(pitch.scene);
    int lines = 0;
    int column = 0;
    bool escaped = false;
    for (const char c : first) {
        const bool continues_glyph = (c & 0xc0) == 0x80;
        if (c == '\x1b' || escaped) {
            escaped = std::isalpha(c) == 0;
        } else if (c == '\n') {
            ++lines;
            CHECK(std::exchange(column, 0) <= 80);
        } else if (!continues_glyph) {
            ++column;
        }
    }
    CHECK(lines < 24);
    CHECK(holds(view(pitch.scene), "\x1b[" + std::to_string(lines) + "A"));
}

}  // namespace
}  // namespace soccer::pitch
