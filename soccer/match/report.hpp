#pragma once

#include <soccer/match/statistics.hpp>

/// The result of a match, for people and for programs.
namespace soccer::match {

/// The score on one line, and then a table of what happened.
std::string result_text(const Statistics& statistics);
/// One line. What each side has is a list of two, the left's first.
std::string result_json(const Statistics& statistics, std::uint64_t seed);

}  // namespace soccer::match
