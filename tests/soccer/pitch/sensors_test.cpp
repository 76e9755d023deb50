#include "rehearsal.hpp"

#include <soccer/protocol/server_messages.hpp>

namespace soccer::pitch {

TEST_CASE("a player that joins is told its number, the parameters and the types") {
    Rehearsal game;
    game.scene.teams = {};
    const Player& player = game.scene.players[slot_of(Side::right, 3)];
    game.act(player, "(init Blue (version 19) (goalie))");
    const std::vector<std::string>& mail = game.mail[player.slot];
    REQUIRE(mail.size() == 1 + 2 + 18 + 1 + 1);
    CHECK(mail.front() == "(init r 3 play_on)");
    CHECK(holds(mail[1], "(half_time 300)"));
    CHECK(mail.back() ==
          "(sense_body 1 (view_mode high normal) (stamina 8000 1 130600) (speed 0 -180) (head_angle 0) (kick 0) "
          "(dash 0) (turn 0) (say 0) (turn_neck 0) (catch 0) (move 0) (change_view 0) (change_focus 0) "
          "(arm (movable 0) (expires 0) (target 0 0) (count 0)) (focus (target none) (count 0)) "
          "(tackle (expires 0) (count 0)) (collision none) (foul (charged 0) (card none)) (focus_point 0 0))");

    const auto refusal = [&](Side side, std::string_view init) {
        const Player& other = game.scene.players[slot_of(side, 4)];
        game.act(other, init);
        CHECK(!other.present);
        return game.told(other, "");
    };
    CHECK(refusal(Side::left, "(init Blue (version 19))") == "(error no_more_team)");
    CHECK(refusal(Side::right, "(init Red (version 19))") == "(error no_more_team)");
    CHECK(holds(refusal(Side::right, "(init Blue (version 19) (goalie))"), "goalie"));
    CHECK(holds(refusal(Side::right, "(init Blue (version 9))"), "illegal_client_version"));
    CHECK(refusal(Side::right, "(init") == "(error illegal_command_form)");
}

TEST_CASE("a sighting is quantised, and names what is in the cone") {
    Rehearsal game;
    const Player& observer = game.left(7, {42.5, 0});
    game.right(1, {50, 0}).neck = degrees(30);
    game.left(9, {41, 1});
    game.ball({46, -3}, {0, 1});
    game.act(observer, "(change_view narrow)");
    CHECK(game.told(observer, "(see") ==
          "(see 1 ((g r) 10 0 0 0) ((f r 0) 15 0 0 0) ((b) 4.1 -30 -0.492 11.6) ((P) 1.8 146) "
          "((p \"Theirs\" 1 goalie) 7.4 0 0 0 180 -150) ((l r) 10 90))");
}

TEST_CASE("a wider view comes less often") {
    for (const ViewWidth width : {ViewWidth::narrow, ViewWidth::normal, ViewWidth::wide}) {
        Rehearsal game;
        Player& observer = game.left(7, {-5, 0});
        observer.view = width;
        int sightings = 0;
        for (int cycle = 0; cycle < 12; ++cycle) {
            game.play();
            sightings += !game.told(observer, "(see").empty();
        }
        CHECK(sightings == 12 / (1 + static_cast<int>(width)));
    }
}

TEST_CASE("shirt numbers fade between 20 and 40 m") {
    const auto read_in_200 = [](double range) {
        Rehearsal game;
        const Player& observer = game.left(7, {-20, 5});
        game.right(8, {range - 20, 5});
        int read = 0;
        for (int trial = 0; trial < 200; ++trial) {
            std::string see;
            append_see(see, game.scene, observer, game.random);
            read += see.find("\"Theirs\" 8") != std::string::npos;
        }
        return read;
    };
    CHECK(read_in_200(18) == 200);
    CHECK(std::abs(read_in_200(30) - 100) < 25);
    CHECK(read_in_200(41) == 0);
}

TEST_CASE("a listener hears one voice of each team within 50 m, and can choose which") {
    Rehearsal game;
    const Player& listener = game.left(2, {-20, 0});
    const Player& first = game.left(3, {-20, 10});
    const Player& second = game.left(4, {-10, 0});
    const auto all_speak = [&] {
        game.send(first, "(say \"three\")");
        game.send(second, "(say \"</script>\")");
        game.send(game.right(5, {-20, -10}), "(say \"five\")");
        game.send(game.right(6, {40, 0}), "(say \"far\")");
    };
    all_speak();
    game.act(listener, "(attentionto our 4)");
    CHECK(game.told(listener, "(hear") == "(hear 1 0 our 4 \"</script>\")\n(hear 1 -90 opp \"five\")");
    CHECK(holds(game.told(first, "(hear"), "(hear 1 self \"three\")"));
    all_speak();
    game.act(listener, "(ear (off opp))(ear (on our partial))");
    CHECK(game.told(listener, "(hear") == "(hear 2 our 3)\n(hear 2 0 our 4 \"</script>\")");
    game.act(first, "(say \"much too long\")");
    CHECK(game.told(listener, "(hear").empty());
}

TEST_CASE("speech that the official server would refuse is not carried") {
    Rehearsal pitch;
    const Player& speaker = pitch.left(2, {0, 5});
    for (const char* command : {"(say \"a\nb\")", "(say a\"b)", "(say \"\")"}) {
        pitch.act(speaker, command);
        CHECK(pitch.told(speaker, "(hear").empty());
        CHECK(pitch.told(speaker, "(error") == "(error illegal_command_form)");
    }
}

TEST_CASE("under random commands the world stays in bounds and the client parses every message") {
    Rehearsal game{{.length = 120, .kick_off_wait = 3}};
    devs::Random random{5};
    for (Player& player : game.scene.players) game.stand(player.side(), player.unum(), {});
    const auto number = [&](int size) { return " " + std::to_string(random.uniform(-size, size)); };
    int unparsed = 0;
    int astray = 0;
    while (game.scene.mode.kind != Mode::time_over) {
        for (const Player& player : game.scene.players) {
            const std::array<std::string, 10> commands{"(dash" + number(200) + number(200) + ")",
                                                       "(kick" + number(200) + number(200) + ")",
                                                       "(move" + number(9000) + number(90) + ")",
                                                       "(turn" + number(400) + ")",
                                                       "(tackle" + number(200) + " true)",
                                                       "(catch" + number(200) + ")",
                                                       "(change_focus" + number(9) + number(90) + ")",
                                                       "(pointto" + number(9) + number(200) + ")",
                                                       "(gaussian_see)(score)(sense_body)",
                                                       "(say \"a)(\")(turn_neck" + number(200) + ")"};
            game.send(player, commands[random.below(commands.size())]);
        }
        game.play();
        const Player& player = game.scene.players[random.below(slot_count)];
        astray += !(std::abs(player.position.x) <= 57.5 && std::abs(player.position.y) <= 39);
        for (const std::string& datagram : game.mail[player.slot]) {
            unparsed += std::holds_alternative<Unreadable>(parse_server_message(datagram));
        }
    }
    CHECK(unparsed == 0);
    CHECK(astray == 0);
}

}  // namespace soccer::pitch
