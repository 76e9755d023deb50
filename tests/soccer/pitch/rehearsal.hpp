#pragma once

#include <soccer/pitch/mechanics/mechanics.hpp>
#include <soccer/pitch/referee/referee.hpp>
#include <soccer/pitch/sensors/sensors.hpp>

#include <doctest/doctest.h>

#include <algorithm>

namespace soccer::pitch {

inline bool near(Vec2 actual, Vec2 expected, double tolerance = 1e-3) {
    const bool close = distance(actual, expected) <= tolerance;
    if (!close) MESSAGE("the point is ", actual.x, ", ", actual.y);
    return close;
}

/// A pitch without noise, in open play, on which a test stands a few players and gives their commands.
struct Rehearsal {
    explicit Rehearsal(Timetable timetable = {}, std::uint64_t seed = 1)
        : random{seed}, scene{draw_conditions(random, false)}, referee{timetable, random}, sensors{random} {
        scene.teams = {"Ours", "Theirs"};
        scene.mode = {Mode::play_on};
    }

    /// It faces the opponents' goal. Number 1 is the goalie.
    Player& stand(Side side, int unum, Vec2 place) {
        Player& player = scene.players[slot_of(side, unum)];
        player.present = true;
        player.goalie = unum == 1;
        player.position = place;
        player.velocity = {};
        return player;
    }
    Player& left(int unum, Vec2 place) { return stand(Side::left, unum, place); }
    Player& right(int unum, Vec2 place) { return stand(Side::right, unum, place); }

    void ball(Vec2 place, Vec2 velocity = {}) {
        scene.ball.position = place;
        scene.ball.velocity = velocity;
    }

    void send(const Player& player, std::string_view datagram) {
        Orders& its = orders[player.slot];
        if (!parse_commands(datagram, its.commands)) ++its.malformed;
    }

    void play(int cycles = 1) {
        for (; cycles > 0; --cycles) {
            carry_out(scene, orders, random);
            orders = {};
            referee.judge_touches(scene);
            move_all(scene, random);
            referee.judge_cycle(scene);
            sensors.report(scene, mail);
            for (const RefereeCall& call : scene.calls) calls += (calls.empty() ? "" : " ") + to_text(call);
        }
    }
    void act(const Player& player, std::string_view datagram) {
        send(player, datagram);
        play();
    }
    /// Returns how many cycles that took.
    int play_until_call(int most = 200) {
        int cycles = 0;
        do {
            play();
        } while (++cycles < most && scene.calls.empty());
        return cycles;
    }

    /// The player's messages of the last cycle that start so, a line each.
    std::string told(const Player& player, std::string_view start) const {
        std::string lines;
        for (const std::string& datagram : mail[player.slot]) {
            if (datagram.starts_with(start)) lines += (lines.empty() ? "" : "\n") + datagram;
        }
        return lines;
    }

    devs::Random random;
    Scene scene;
    Referee referee;
    Sensors sensors;
    AllOrders orders;
    Mail mail;
    std::string calls;  ///< Every word of the referee so far.
};

inline bool holds(const std::string& text, std::string_view part) {
    const bool found = text.find(part) != std::string::npos;
    if (!found) MESSAGE("the text is ", text);
    return found;
}

}  // namespace soccer::pitch
