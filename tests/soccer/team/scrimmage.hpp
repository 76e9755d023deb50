#pragma once

#include <soccer/skills/execute.hpp>
#include <soccer/tactics/team_planner.hpp>
#include <soccer/world/lookout.hpp>
#include <soccer/world/perception.hpp>
#include <soccer/world/speech.hpp>
#include <tests/soccer/pitch/rehearsal.hpp>

#include <functional>
#include <list>

namespace soccer {

/// A rehearsal in which left players sense, plan and act for themselves. Right players stand still unless told.
struct Scrimmage : pitch::Rehearsal {
    using Mind = std::function<Strategy(const Situation&)>;

    static Mind always(Strategy strategy) {
        return [strategy](const Situation& /*now*/) { return strategy; };
    }
    static Mind team_player() {
        return [planner = TeamPlanner{}](const Situation& now) mutable { return planner.plan(now); };
    }

    /// Number 1 is the goalie.
    pitch::Player& field(int unum, Vec2 place, Mind mind = team_player()) {
        pitch::Player& player = scene.players[pitch::slot_of(Side::left, unum)];
        player.position = place;
        Agent& agent = agents_.emplace_back(player, std::move(mind));
        command(agent, {.init = Init{"Ours", unum == 1}});
        return player;
    }

    /// Lets everyone join and look around, while the ball is kept where it is and nobody moves.
    void settle() {
        constexpr int cycles = 8;
        acting_ = false;
        run(cycles);
        acting_ = true;
    }

    void run(int cycles) {
        for (; cycles > 0; --cycles) {
            play();
            for (Agent& agent : agents_) think(agent);
        }
    }
    /// Returns how many cycles that took; `most` if it never came about.
    int run_until(const std::function<bool()>& done, int most) {
        int cycles = 0;
        for (; cycles < most && !done(); ++cycles) run(1);
        return cycles;
    }
    /// The players hear a call that the pitch's referee never makes, while for the pitch play goes on.
    void tell(const std::string& call) {
        for (Agent& agent : agents_) {
            agent.perception.receive("(hear " + std::to_string(scene.time) + " referee " + call + ")", {});
        }
    }
    bool called(std::string_view word) const { return calls.find(word) != std::string::npos; }

private:
    struct Agent {
        Agent(const pitch::Player& player, Mind mind) : player{player}, mind{std::move(mind)} {}

        const pitch::Player& player;
        Mind mind;
        Perception perception;
        Lookout lookout;
    };

    void command(Agent& agent, const Commands& commands) {
        agent.perception.note_sent(commands);
        send(agent.player, to_text(commands));
    }
    void think(Agent& agent) {
        for (const std::string& datagram : mail[agent.player.slot]) agent.perception.receive(datagram, {});
        const Situation* now = agent.perception.perceive();
        if (!now) return;
        const Strategy strategy = agent.mind(*now);
        Commands commands = acting_ ? execute(strategy, *now) : Commands{};
        agent.lookout.complete(commands, *now);
        share_sightings(commands, *now);
        command(agent, commands);
    }

    std::list<Agent> agents_;
    bool acting_ = true;
};

}  // namespace soccer
