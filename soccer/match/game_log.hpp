#pragma once

#include <soccer/pitch/scene.hpp>

#include <optional>
#include <ostream>
#include <string>

namespace soccer::match {

/// Writes a match as the official server's text log, version 6, which rcssmonitor plays.
class GameLog {
public:
    explicit GameLog(std::ostream& out) : out_{out} {}

    void add(const pitch::Scene& scene);

private:
    std::ostream& out_;
    std::string text_;
    std::optional<PlayMode> mode_;
    std::optional<pitch::BySide<int>> score_;
};

}  // namespace soccer::match
