#include <soccer/match/report.hpp>

#include <devs/json_text.hpp>
#include <soccer/match/commentary.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace soccer::match {

std::string result_text(const Statistics& statistics) {
    std::string text = score_text(statistics.teams, statistics.score);
    text += statistics.finished ? "\n" : fmt::format(" (stopped at cycle {})\n", statistics.cycles);
    text += fmt::format("  possession       {:3.0f}% {:3.0f}%\n", 100 * statistics.possession(Side::left),
                        100 * statistics.possession(Side::right));
    for (const auto& [key, count] : statistics.counts()) {
        std::string name{key};
        std::replace(name.begin(), name.end(), '_', ' ');
        if (count.left + count.right > 0) text += fmt::format("  {:16} {:4} {:4}\n", name, count.left, count.right);
    }
    return text;
}

std::string result_json(const Statistics& statistics, std::uint64_t seed) {
    std::string text =
        fmt::format(R"({{"score":[{},{}],"cycles":{},"finished":{},"seed":{},"teams":[)", statistics.score.left,
                    statistics.score.right, statistics.cycles, statistics.finished, seed);
    devs::append_json_string(text, statistics.teams.left);
    text += ',';
    devs::append_json_string(text, statistics.teams.right);
    text += fmt::format(R"(],"possession":[{:.3f},{:.3f}])", statistics.possession(Side::left),
                        statistics.possession(Side::right));
    for (const auto& [name, count] : statistics.counts())
        text += fmt::format(R"(,"{}":[{},{}])", name, count.left, count.right);
    return text + fmt::format(",\"drop_balls\":{}}}\n", statistics.drop_balls);
}

}  // namespace soccer::match
