#pragma once

#include <soccer/pitch/scene.hpp>

#include <string>

/// What is printed while a match runs in real time. Each takes every scene and returns the text to print for it, often
/// none.
namespace soccer::match {

/// The pitch, score and clock, drawn over the last drawing. It fits a terminal of 80 by 24.
class TerminalPitch {
public:
    std::string operator()(const pitch::Scene& scene);

private:
    bool drawn_ = false;
    std::string news_;
};

/// A line of plain text for each call of the referee.
std::string event_lines(const pitch::Scene& scene);

}  // namespace soccer::match
