#include <soccer/protocol/play_mode.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace soccer {
namespace {

// In the order of the enumerators.
constexpr auto mode_names = std::to_array<std::string_view>({"before_kick_off",
                                                             "play_on",
                                                             "drop_ball",
                                                             "time_over",
                                                             "first_half_over",
                                                             "pause",
                                                             "human_judge",
                                                             "kick_off",
                                                             "kick_in",
                                                             "free_kick",
                                                             "indirect_free_kick",
                                                             "corner_kick",
                                                             "goal_kick",
                                                             "penalty_kick",
                                                             "goal",
                                                             "offside",
                                                             "foul_charge",
                                                             "foul_push",
                                                             "foul_multiple_attack",
                                                             "foul_ballout",
                                                             "back_pass",
                                                             "free_kick_fault",
                                                             "catch_fault",
                                                             "illegal_defense",
                                                             "penalty_setup",
                                                             "penalty_ready",
                                                             "penalty_taken",
                                                             "penalty_miss",
                                                             "penalty_score"});
constexpr auto notice_names = std::to_array<std::string_view>(
    {"none", "unknown", "half_time", "time_extended", "time_up", "time_up_without_a_team", "penalty_draw",
     "goalie_catch_ball", "penalty_onfield", "penalty_foul", "penalty_winner", "foul", "yellow_card", "red_card"});
static_assert(mode_names.size() == static_cast<std::size_t>(Mode::penalty_score) + 1);
static_assert(notice_names.size() == static_cast<std::size_t>(Notice::red_card) + 1);

/// A word of the form stem[_side[_number]].
struct RefereeWord {
    std::string_view stem;
    std::optional<Side> side;
    int number = 0;
};

RefereeWord split_referee_word(std::string_view word) {
    RefereeWord parts{word};
    if (const auto last = word.rfind('_'); last != std::string_view::npos) {
        const char* end = word.data() + word.size();
        const auto read = std::from_chars(word.data() + last + 1, end, parts.number);
        if (read.ec == std::errc{} && read.ptr == end) parts.stem = word.substr(0, last);
    }
    if (parts.stem.ends_with("_l") || parts.stem.ends_with("_r")) {
        parts.side = parts.stem.back() == 'l' ? Side::left : Side::right;
        parts.stem.remove_suffix(2);
    }
    return parts;
}

template <class Enum, class Names>
std::optional<Enum> enumerator_named(const Names& names, std::string_view name) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) return std::nullopt;
    return static_cast<Enum>(found - names.begin());
}

}  // namespace

std::optional<PlayMode> parse_play_mode(std::string_view word) { return parse_referee_call(word).mode; }

RefereeCall parse_referee_call(std::string_view word) {
    const RefereeWord parts = split_referee_word(word);
    RefereeCall call{.side = parts.side.value_or(Side::left), .number = parts.number};
    if (const auto kind = enumerator_named<Mode>(mode_names, parts.stem)) {
        const PlayMode mode{*kind, call.side};
        if (mode.has_side() == parts.side.has_value()) call.mode = mode;
    }
    if (!call.mode) {
        call.notice =
            std::max(enumerator_named<Notice>(notice_names, parts.stem).value_or(Notice::unknown), Notice::unknown);
    }
    return call;
}

std::string to_text(PlayMode mode) {
    std::string word{mode_names[static_cast<std::size_t>(mode.kind)]};
    if (mode.has_side()) word += {'_', letter(mode.side)};
    return word;
}

std::string to_text(const RefereeCall& call) {
    std::string word{call.mode ? to_text(*call.mode) : notice_names[static_cast<std::size_t>(call.notice)]};
    if (call.notice >= Notice::goalie_catch_ball) word += {'_', letter(call.side)};
    const bool numbered = call.mode ? call.mode->kind == Mode::goal : call.notice >= Notice::yellow_card;
    if (numbered) word += '_' + std::to_string(call.number);
    return word;
}

}  // namespace soccer
