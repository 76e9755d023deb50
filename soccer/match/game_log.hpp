#pragma once

#include <soccer/pitch/scene.hpp>

#include <optional>
#include <string>

namespace soccer::match {

/// Writes a match as the official server's text log, version 6, which rcssmonitor plays.
class GameLog {
public:
    /// Appends the scene's lines to `out`.
    void append(std::string& out, const pitch::Scene& scene);

private:
    std::optional<PlayMode> mode_;
    std::optional<pitch::BySide<int>> score_;
};

}  // namespace soccer::match
