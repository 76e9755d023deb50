#pragma once

#include <soccer/replay/truth.hpp>

#include <array>
#include <string>

namespace soccer {

struct MeanError {
    double sum = 0;
    double worst = 0;
    int count = 0;

    void add(double error);
    double mean() const { return sum / count; }
};

/// Errors by the true distance from the player.
struct ErrorByDistance {
    static constexpr std::array<int, 4> edges{3, 10, 20, 40};

    std::array<MeanError, edges.size() + 1> bands;

    void add(double range, double error);
};

/// How far what an agent believed was from the truth, in metres and degrees.
struct Accuracy {
    int cycles = 0;  ///< That have a truth.
    MeanError position;
    MeanError body;
    ErrorByDistance ball_seen;  ///< In cycles in which it was seen, felt or heard of.
    ErrorByDistance ball_unseen;
    ErrorByDistance ball_velocity_seen;
    ErrorByDistance players_seen;  ///< Each against the true player of its number, or else the nearest of its team.
    ErrorByDistance players_unseen;
    /// 1 for each true player with no believed one of its team within `missed_by`, and else 0.
    ErrorByDistance players_missed;
    static constexpr int missed_by = 3;

    void add(const ReplayedCycle& believed, const Truth& truth);
    /// Lines and a table, for people.
    std::string report() const;
};

}  // namespace soccer
