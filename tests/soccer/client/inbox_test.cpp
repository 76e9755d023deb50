#include <soccer/world/inbox.hpp>

#include <doctest/doctest.h>

#include "server_text.hpp"

namespace soccer {
namespace {

using namespace std::chrono_literals;
using server_text::sense_body;

struct JoinedInbox {
    Inbox inbox;
    Inbox::Time now{};

    explicit JoinedInbox(std::string_view welcome = "(init l 7 play_on)") {
        inbox.note_sent({.init = Init{"Ours"}});
        receive(welcome);
    }
    News receive(std::string_view datagram, Inbox::Time after = 1ms) {
        inbox.receive(datagram, now += after);
        return inbox.take();
    }
    News next_cycle(const server_text::Body& body) { return receive(sense_body(body), 100ms); }
    const GameStatus& after_call(std::string_view word) {
        receive(fmt::format("(hear 0 referee {})", word));
        return inbox.game().status;
    }
};

TEST_CASE_FIXTURE(JoinedInbox, "each referee word leaves the right mode") {
    CHECK(after_call("goal_l_2").is_ours(Mode::goal));
    CHECK(inbox.game().status.our_score == 2);
    CHECK(after_call("goal_kick_l").is_ours(Mode::goal_kick));
    CHECK(inbox.game().status.our_score == 2);
    CHECK(after_call("play_on").mode.kind == Mode::play_on);
    CHECK(after_call("goalie_catch_ball_l").mode.kind == Mode::play_on);
    CHECK(after_call("free_kick_l").ball_held_by == Side::left);
    CHECK(after_call("back_pass_l").is_ours(Mode::back_pass));
    CHECK(after_call("tea_break").is_ours(Mode::back_pass));
    CHECK(after_call("indirect_free_kick_r").their_restart());
    CHECK(!inbox.game().status.ball_held_by);
}

TEST_CASE_FIXTURE(JoinedInbox, "the player's type follows the server's changes") {
    receive(to_text(PlayerType{.id = 5, .player_decay = 0.45}));
    receive("(change_player_type 7)");  // an opponent's
    CHECK(inbox.game().own_type().player_decay == 0.4);
    CHECK(receive("(change_player_type 7 5)").roster);
    CHECK(inbox.game().own_type().player_decay == 0.45);
    CHECK(receive("(change_player_type l 7 goalie)").status.value().goalie);
}

TEST_CASE("a reconnected player knows its number") {
    Inbox inbox;
    inbox.note_sent({.reconnect = Reconnect{"Ours", 4}});
    inbox.receive("(reconnect r kick_in_l)", 0ms);
    CHECK(inbox.game().status.unum == 4);
    CHECK(inbox.game().status.their_restart());
}

TEST_CASE_FIXTURE(JoinedInbox, "a see is waited for only when the view width says that one is due") {
    CHECK(!next_cycle({.time = 1, .width = "normal"}).see.value().sighting);
    CHECK(!inbox.waiting_until());
    const News due = next_cycle({.time = 2, .width = "normal"});
    CHECK((due.round && !due.see));
    CHECK(inbox.waiting_until() == now + 30ms);
    CHECK(receive("(see 2)").see.value().cycle() == 1);
    CHECK(next_cycle({.time = 3, .width = "wide"}).see);
    CHECK(next_cycle({.time = 4, .width = "wide"}).see);
    CHECK(!next_cycle({.time = 5, .width = "wide"}).see);
    inbox.stop_waiting();
    CHECK(!inbox.take().see.value().sighting);
}

TEST_CASE_FIXTURE(JoinedInbox, "a sighting is never paired with another cycle's body") {
    next_cycle({.time = 1});
    CHECK(!receive("(see 2)", 100ms).see);  // its sense_body was lost
    next_cycle({.time = 3});
    CHECK(!receive("(see 1)").see);
    CHECK(receive("(see 3)").see.value().body.time == 3);
    CHECK(!receive("(see 3)").see);
    CHECK(inbox.traffic() == Traffic{.repeated = 1, .out_of_order = 2});
}

TEST_CASE("while the clock stands still, cycles are told apart by their spacing") {
    JoinedInbox player{"(init l 7 before_kick_off)"};
    CHECK(player.next_cycle({}).round.value().cycle == 0);
    CHECK(!player.receive(sense_body({})).round);
    CHECK(player.next_cycle({}).round.value().cycle == 1);
    CHECK(!player.receive("(see 0)", 100ms).see);  // the next cycle's, whose sense_body was lost
    CHECK(player.next_cycle({.counts = {.turn = 3}}).round);
    CHECK(!player.next_cycle({.counts = {.turn = 2}}).round);
}

TEST_CASE_FIXTURE(JoinedInbox, "bad datagrams are counted and cost no cycle") {
    next_cycle({.time = 8});
    receive("(hear 8 referee kick_in_l)");
    receive("(hear 8 referee kick_in_l)");
    receive("(hear 5 referee corner_kick_r)");
    receive("(init r 2 before_kick_off)");
    receive("(sense_body 9 (view_mo");
    receive("(weather)");
    receive(std::string(9000, 'x'));
    CHECK(!receive(sense_body({.time = 8})).round);
    CHECK(!receive(sense_body({.time = 7})).round);
    CHECK(inbox.traffic() == Traffic{.malformed = 1, .unknown = 1, .oversized = 1, .repeated = 3, .out_of_order = 2});
    CHECK(next_cycle({.time = 9}).round.value().cycle == 1);
    CHECK(inbox.game().status.is_ours(Mode::kick_in));
}

TEST_CASE_FIXTURE(JoinedInbox, "one sense_body from the far future does not silence the player") {
    next_cycle({.time = 8});
    next_cycle({.time = 9000});
    CHECK(next_cycle({.time = 10}).round);
    CHECK(receive("(see 10)").see);
}

TEST_CASE_FIXTURE(JoinedInbox, "the counters show which commands were carried out") {
    next_cycle({.time = 1});
    inbox.note_sent({.body = Turn{30}});
    const SenseBody missed = next_cycle({.time = 2}).body.value();
    CHECK((missed.command_lost && !missed.executed));

    inbox.note_sent({.body = Dash{100}});
    const SenseBody displaced = next_cycle({.time = 3, .counts = {.turn = 1}}).body.value();
    CHECK(displaced.command_lost);
    CHECK(std::get<Turn>(displaced.executed.value()).moment == 30);

    inbox.note_sent({.body = Kick{100}});  // not counted out of reach, which is no loss
    CHECK(!next_cycle({.time = 4, .counts = {.turn = 1}}).body.value().command_lost);
    CHECK(inbox.traffic().lost_commands == 2);
}

TEST_CASE_FIXTURE(JoinedInbox, "in synch_mode think closes the cycle") {
    receive(to_text(ServerParams{.synch_mode = true}));
    CHECK(receive("(think)").think);
    CHECK(!receive(sense_body({.time = 1})).round);
    CHECK(!receive("(see 1)").see);
    const News closed = receive("(think)");
    CHECK((closed.round && closed.see.value().sighting && closed.think));
    CHECK(!receive("(think)").think);
    receive(sense_body({.time = 2}));
    CHECK(!receive("(think)").see.value().sighting);
}

}  // namespace
}  // namespace soccer
