#pragma once

#include <soccer/pitch/scene.hpp>

#include <string>

namespace soccer::match {

/// The game clock, such as "04:31".
std::string clock_text(const pitch::Scene& scene);
/// Such as "Yellow 2 - 1 Blue".
std::string score_text(const pitch::BySide<std::string>& teams, pitch::BySide<int> score);
/// A call as a commentator would put it, or nothing for one that is not worth a line.
std::string describe(const RefereeCall& call, const pitch::Scene& scene);

}  // namespace soccer::match
