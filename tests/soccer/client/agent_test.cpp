#include <devs/error.hpp>
#include <devs/random.hpp>
#include <soccer/agent/agent.hpp>
#include <soccer/main.hpp>
#include <soccer/replay/accuracy.hpp>

#include <doctest/doctest.h>

#include "virtual_server.hpp"

namespace soccer {
namespace {

using namespace std::chrono_literals;
using server_text::sense_body;

const std::string example_capture = "docs/examples/captures/midfielder.tsv";

std::vector<ReplayedCycle> replay_lines(std::span<const CaptureLine> capture,
                                        const std::vector<std::string>& overrides = {}, Traffic* traffic = nullptr) {
    std::vector<ReplayedCycle> cycles;
    const Traffic counted = replay_capture(devs::load_model(default_agent, standard_registry(), overrides), capture,
                                           [&](const ReplayedCycle& cycle) { cycles.push_back(cycle); });
    if (traffic) *traffic = counted;
    return cycles;
}

int body_commands_in(std::string_view text) {
    int count = 0;
    for (const std::string_view start : {"(dash ", "(turn ", "(kick ", "(tackle ", "(catch ", "(move "}) {
        for (auto at = text.find(start); at != text.npos; at = text.find(start, at + 1)) ++count;
    }
    return count;
}

TEST_CASE("the agent understands a real capture, acts once in every cycle, and knows where it is") {
    Traffic traffic;
    const auto cycles = replay_lines(read_capture(example_capture), {}, &traffic);
    CHECK(traffic == Traffic{});
    CHECK(cycles.size() == 220);
    const TruthFile truths{"docs/examples/captures/midfielder.truth.tsv"};
    Accuracy accuracy;
    for (const ReplayedCycle& cycle : cycles) {
        CHECK(body_commands_in(cycle.commands) == 1);
        if (const auto truth = truths.at(cycle)) accuracy.add(cycle, *truth);
    }
    CHECK(accuracy.position.count == accuracy.cycles);
    CHECK(accuracy.position.mean() < 0.03);
    CHECK(accuracy.ball_seen.bands[1].mean() < 0.2);
    CHECK(accuracy.players_seen.bands[2].mean() < 0.6);
}

TEST_CASE("the command leaves as soon as the cycle's strategy is ready") {
    VirtualServer server{{"player1.Planner.activities.work.duration=4ms"}};
    server.welcome();
    server.send(sense_body({.time = 1}));
    server.wait(2ms);
    server.send(VirtualServer::eye.see(1));
    const auto sent = server.wait(98ms);
    REQUIRE(sent.size() == 1);
    CHECK(sent[0].after == 4ms);

    SUBCASE("and does not wait for a see that is not due") {
        server.send(sense_body({.time = 2, .width = "wide"}));
        CHECK(server.wait(100ms).at(0).after == 4ms);
    }
    SUBCASE("or for long for one that is lost") {
        server.send(sense_body({.time = 2}));
        CHECK(server.wait(100ms).at(0).after == 34ms);
    }
}

TEST_CASE("a component that takes 300 ms costs the Commander no cycle") {
    for (const std::string slow : {"Planner", "PlayerPosition", "BallPosition"}) {
        CAPTURE(slow);
        VirtualServer server{{"player1." + slow + ".activities.work.duration=300ms"}};
        server.welcome("before_kick_off");
        std::string last;
        for (int cycle = 0; cycle < 12; ++cycle) {
            server.send(sense_body({.counts = {.turn = cycle}}));
            server.send(VirtualServer::eye.see(0));
            const auto sent = server.wait(100ms);
            REQUIRE(sent.size() == 1);
            CHECK(sent[0].after == 70ms);
            CHECK(body_commands_in(last = sent[0].text) == 1);
        }
        CHECK(last.starts_with("(move "));  // the late strategy has been taken up
    }
}

TEST_CASE("in synch_mode every think gets one done, after the commands") {
    VirtualServer server;
    server.welcome();
    server.send("(server_param (synch_mode 1))");
    server.send(sense_body({.time = 1}));
    server.send(VirtualServer::eye.see(1));
    CHECK(server.wait(200ms).empty());
    server.send("(think)");
    const std::string answer = server.wait(1ms).at(0).text;
    CHECK(body_commands_in(answer) == 1);
    CHECK(answer.ends_with("(done)"));

    server.send("(sense_body 2 (view_m");
    server.send("(think)");
    CHECK(server.wait(1ms).at(0).text == "(done)");
}

TEST_CASE("after mangled datagrams the agent acts in every cycle again") {
    std::vector<CaptureLine> capture = read_capture(example_capture);
    capture.resize(300);
    constexpr std::size_t clean_lines = 40;
    constexpr std::array<std::string_view, 12> splinters{"(",   ")",     "\"",  "-",          "nan",  "1e9",
                                                         " 0 ", "(b) 1", "e-9", "2147483647", "((p)", "\xff"};
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        devs::Random random{seed};
        std::vector<CaptureLine> mangled = capture;
        for (std::size_t line = 0; line < mangled.size() - clean_lines; ++line) {
            std::string& text = mangled[line].datagram;
            const std::size_t at = random.below(text.size());
            // The welcome stays whole, or the player would have no number.
            switch (text.starts_with("(init") ? -1 : static_cast<int>(random.below(8))) {
                case 0: text.resize(at); break;
                case 1: text.erase(at, random.below(9)); break;
                case 2: text.insert(at, splinters[random.below(splinters.size())]); break;
                case 3: text[at] = static_cast<char>(random.below(256)); break;
                case 4: text = capture[random.below(line + 1)].datagram; break;
                default: break;
            }
        }
        Traffic traffic;
        const auto cycles = replay_lines(mangled, {}, &traffic);
        CHECK(traffic.skipped() > 20);
        for (const ReplayedCycle& cycle : cycles) {
            Commands commands;
            CHECK(parse_commands(cycle.commands, commands));
            CHECK(body_commands_in(cycle.commands) == 1);
        }
        const ReplayedCycle clean = replay_lines(capture).back();
        CHECK(cycles.back().time == clean.time);
        CHECK(distance(cycles.back().self.position, clean.self.position) < 0.2);
    }
}

TEST_CASE("a model without the agent's ports is refused by name") {
    const auto model =
        devs::load_model_text(R"({"components": {"a": {"type": "sender"}}})", standard_registry(), {}, "half.json");
    CHECK_THROWS_WITH_AS(check_agent(model), doctest::Contains("half.json: an agent needs the input \"in\""),
                         devs::ModelError);
}

}  // namespace
}  // namespace soccer
