#include <devs/error.hpp>
#include <rt/platform/datagram_socket.hpp>
#include <soccer/client/team.hpp>

#include <tests/support/scratch.hpp>

#include <doctest/doctest.h>

#include <deque>
#include <future>

#include "virtual_server.hpp"

namespace soccer {
namespace {

using namespace std::chrono_literals;
using rt::platform::SocketAddress;
using server_text::sense_body;

TEST_CASE("a server that is just starting is asked again, and a slow one is not") {
    VirtualServer server;
    CHECK(server.wait(1200ms).size() == 1);
    server.refuse();
    CHECK(server.wait(1s).size() == 2);
    CHECK(!server.parting);
    server.wait(1s);
    CHECK(server.parting.value().cause == Parting::Cause::no_answer);
}

TEST_CASE("a pause is waited out, and a longer silence ends the match") {
    VirtualServer server;
    server.welcome();
    server.send(sense_body({.time = 1}));
    server.wait(14s);
    server.send(sense_body({.time = 2}));
    CHECK(server.wait(100ms).size() == 1);
    server.wait(14s);
    CHECK(!server.parting);
    server.wait(2s);
    CHECK(server.parting.value().cause == Parting::Cause::server_gone);
}

TEST_CASE("a reconnecting player asks until there is a stoppage, and then for the score") {
    VirtualServer server{{"connection1.reconnect=4"}};
    CHECK(server.wait(1ms).at(0).text == "(reconnect rtdevs 4)");
    for (int refusal = 0; refusal < 50; ++refusal) {
        server.send("(error cannot_reconnect_while_playon)");
        CHECK(server.wait(100ms).at(0).text == "(reconnect rtdevs 4)");
    }
    server.send("(reconnect r kick_in_l)");
    CHECK(server.wait(500ms).at(0).text == "(score)");
    CHECK(!server.parting);
}

/// One of a server's sockets, on loopback.
class ServerSocket {
public:
    std::uint16_t port() const { return SocketAddress::of(socket_.descriptor()).port(); }
    void send(const std::string& text, const SocketAddress& player) { REQUIRE(socket_.send(text + '\0', player) == 0); }
    /// Waits for a datagram that holds `text`, and gives its sender.
    SocketAddress expect(std::string_view text) {
        for (const auto limit = std::chrono::steady_clock::now() + 30s;; std::this_thread::sleep_for(200us)) {
            for (; !unread_.empty(); unread_.pop_front()) {
                if (unread_.front().first.find(text) == text.npos) continue;
                const SocketAddress sender = unread_.front().second;
                unread_.pop_front();
                return sender;
            }
            if (std::chrono::steady_clock::now() > limit) FAIL("no datagram came with ", text);
            if (const auto batch = socket_.receive()) {
                for (const auto& datagram : *batch) unread_.emplace_back(datagram.bytes, datagram.sender);
            }
        }
    }

private:
    rt::platform::DatagramSocket socket_{SocketAddress::resolve("127.0.0.1", 0), 8192, 1 << 20};
    std::deque<std::pair<std::string, SocketAddress>> unread_;
};

struct TeamOnLoopback {
    ServerSocket door;
    std::optional<ServerSocket> own{std::in_place};  ///< The server answers each player from another port.
    devs::Registry registry = standard_registry();
    TeamSettings settings{.port = door.port(), .wait = 60s, .patience = 60s};
    std::future<TeamResult> result;

    /// Returns the first player's address.
    SocketAddress start(int players) {
        settings.players = players;
        result = std::async(std::launch::async, [this] { return play_team(settings, registry); });
        return door.expect("(init rtdevs (version 19)");
    }
    void play_cycle(int time, const SocketAddress& player) {
        own->send(sense_body({.time = time}), player);
        own->send("(think)", player);
        own->expect("(done)");
    }
    SocketAddress join_one() {
        const SocketAddress player = start(1);
        own->send("(init r 1 play_on)", player);
        own->send("(server_param (synch_mode 1))", player);
        play_cycle(1, player);
        return player;
    }
};

TEST_CASE_FIXTURE(TeamOnLoopback, "strangers and bad datagrams are counted, and the player says bye at the end") {
    const SocketAddress player = join_one();
    ServerSocket stranger;
    stranger.send("(hear 1 referee time_over)", player);
    door.send("(init l 9 play_on)", player);
    own->send(std::string(9000, '('), player);
    own->send("(see 1 ((b) 3", player);
    own->send("(hear 1 referee goal_r_1)", player);
    play_cycle(2, player);
    own->send("(hear 2 referee time_over)", player);
    own->expect("(bye)");

    const TeamResult played = result.get();
    CHECK(played.ending == Parting::Cause::match_over);
    CHECK(played.status.our_score == 1);
    CHECK(played.player_cycles == 2);
    CHECK(played.strangers == 2);
    CHECK(played.traffic.oversized == 1);
    CHECK(played.traffic.malformed == 1);
}

TEST_CASE_FIXTURE(TeamOnLoopback, "a recorded team replays exactly, and its capture can be replayed too") {
    const Scratch scratch;
    settings.captures = scratch.path("captures");
    settings.run = {.trace = scratch.path("live.jsonl"), .record = scratch.path("recording")};
    const SocketAddress player = join_one();
    play_cycle(2, player);
    own->send("(hear 2 referee time_over)", player);
    result.get();

    const Scratch::Ran ran = scratch.run(R"(set -e
        rtdevs-soccer replay soccer/agent.json recording --trace again.jsonl | grep -c '(done)'
        cmp live.jsonl again.jsonl
        rtdevs-soccer replay captures/player1.tsv | wc -l)");
    CHECK(ran.err == "");
    // A result that was stored as its rounded JSON would send a longer replay astray.
    CHECK(scratch.run("grep '\"finished\"' recording | grep -vc recompute").out == "0\n");
    CHECK(ran.out == "2\n2\n");
}

TEST_CASE_FIXTURE(TeamOnLoopback, "a server that goes ends the team") {
    join_one();
    own.reset();
    CHECK(result.get().ending == Parting::Cause::server_gone);
}

TEST_CASE_FIXTURE(TeamOnLoopback, "when one player is refused, those that have joined say bye") {
    own->send("(init l 1 before_kick_off)", start(2));
    door.send("(error no_more_player)", door.expect("(init rtdevs (version 19))"));
    own->expect("(bye)");
    CHECK_THROWS_WITH_AS(result.get(), doctest::Contains("refuses player 2 of rtdevs: no_more_player"), devs::RunError);
}

TEST_CASE("a server that never answers is named") {
    const ServerSocket deaf;
    CHECK_THROWS_WITH_AS(play_team({.port = deaf.port(), .players = 1, .wait = 0s}, standard_registry()),
                         doctest::Contains("no answer from a server at 127.0.0.1:"), devs::RunError);
}

}  // namespace
}  // namespace soccer
