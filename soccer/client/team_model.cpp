#include <devs/json_text.hpp>
#include <soccer/client/team_model.hpp>

#include <fmt/format.h>

namespace soccer {

devs::LoadedModel load_team(const std::string& agent_file, int players, const devs::Registry& registry,
                            const std::vector<std::string>& overrides) {
    // Each pattern is written once for every player from `first` on: {0} is its number, {1} the one before.
    std::string quoted_file;
    devs::append_json_string(quoted_file, agent_file);
    const auto each = [&](std::string_view pattern, int first = 1) {
        std::string items;
        for (int player = first; player <= players; ++player) {
            items += (player > 1 ? ",\n" : "") + fmt::format(fmt::runtime(pattern), player, player - 1, quoted_file);
        }
        return items;
    };
    const std::string text = fmt::format(
        R"({{"inputs": [{}], "outputs": [{}], "components": {{{}}}, "Cxx": [{}], "Cyx": [{}{}], "Cyy": [{}]}})",
        each(R"("in{0}", "link{0}")"),
        each(
            R"("out{0}", "GameStatus{0}", "ServerSetting{0}", "SenseBody{0}", "Reply{0}", "Traffic{0}", "Parting{0}")"),
        each(R"("player{0}": {{"file": {2}}}, "connection{0}": {{"type": "connection"}})"),
        each(R"(["in{0}", "player{0}.in"], ["link{0}", "connection{0}.link"])"),
        each(R"(["connection{0}.SendCommand", "player{0}.SendCommand"], ["player{0}.Reply", "connection{0}.Reply"],
                ["player{0}.GameStatus", "connection{0}.GameStatus"], ["player{0}.SenseBody", "connection{0}.SenseBody"])"),
        each(R"(["connection{1}.joined", "connection{0}.go"])", 2),
        each(R"(["player{0}.out", "out{0}"], ["player{0}.GameStatus", "GameStatus{0}"],
                ["player{0}.ServerSetting", "ServerSetting{0}"], ["player{0}.SenseBody", "SenseBody{0}"],
                ["player{0}.Reply", "Reply{0}"],
                ["player{0}.Traffic", "Traffic{0}"], ["connection{0}.Parting", "Parting{0}"])"));
    return devs::load_model_text(text, registry, overrides, "team");
}

}  // namespace soccer
