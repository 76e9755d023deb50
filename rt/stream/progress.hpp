#pragma once

#include <chrono>
#include <string_view>

namespace rt {

/// Shows on standard error how far a job has come: a bar on a terminal, and otherwise a line every five seconds.
class Progress {
public:
    Progress();
    Progress(const Progress&) = delete;
    ~Progress() { clear(); }

    /// `share` runs from 0 to 1. Call it as often as you like.
    void show(double share, std::string_view text);
    /// Takes the bar away, so that something else can be printed.
    void clear();

private:
    bool terminal_;
    bool drawn_ = false;
    std::chrono::steady_clock::time_point next_;
};

}  // namespace rt
