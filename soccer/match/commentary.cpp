#include <soccer/match/commentary.hpp>

#include <fmt/format.h>

namespace soccer::match {

std::string clock_text(const pitch::Scene& scene) {
    const int seconds = scene.time / (1000 / scene.server().simulator_step);
    return fmt::format("{:02}:{:02}", seconds / 60, seconds % 60);
}

std::string score_text(const pitch::BySide<std::string>& teams, pitch::BySide<int> score) {
    return fmt::format("{} {} - {} {}", teams.left, score.left, score.right, teams.right);
}

std::string describe(const RefereeCall& call, const pitch::Scene& scene) {
    if (call.notice == Notice::half_time) return "Half time";
    if (call.notice == Notice::time_up) return "Full time";
    if (call.notice == Notice::goalie_catch_ball) return "Catch by " + scene.teams[call.side];
    if (!call.mode) return {};
    const std::string& team = scene.teams[call.mode->side];
    switch (call.mode->kind) {
        case Mode::goal: return fmt::format("Goal for {}, {}-{}", team, scene.score.left, scene.score.right);
        case Mode::kick_off: return "Kick-off for " + team;
        case Mode::kick_in: return "Kick-in for " + team;
        case Mode::corner_kick: return "Corner for " + team;
        case Mode::goal_kick: return "Goal kick for " + team;
        case Mode::free_kick: return scene.holder ? "" : "Free kick for " + team;
        case Mode::indirect_free_kick: return "Indirect free kick for " + team;
        case Mode::offside: return "Offside by " + team;
        case Mode::foul_charge: return "Foul by " + team;
        case Mode::back_pass: return "Back pass by " + team;
        case Mode::free_kick_fault: return "Free-kick fault by " + team;
        case Mode::catch_fault: return "Catch fault by " + team;
        case Mode::drop_ball: return "Drop ball";
        default: return {};
    }
}

}  // namespace soccer::match
