#include <devs/json.hpp>
#include <soccer/agent/message_codecs.hpp>
#include <soccer/world/inbox.hpp>
#include <soccer/world/positions.hpp>
#include <soccer/world/strategy.hpp>

#include <array>

namespace soccer {
namespace {

using devs::Json;

double to_millimetres(double value) { return std::rint(value * 1000) / 1000; }
Json json_of(Vec2 vector) { return Json::array({to_millimetres(vector.x), to_millimetres(vector.y)}); }
Json json_of(const Seen& seen) { return Json::array({seen.distance, seen.direction.degrees()}); }

Json see_json(const See& see) {
    Json json{{"cycle", see.cycle()}, {"sighted", see.sighting != nullptr}};
    if (!see.sighting) return json;
    for (const SeenLandmark& seen : see.sighting->landmarks)
        json["landmarks"][std::string{landmarks[seen.id].name}] = json_of(seen);
    for (const SeenPlayer& seen : see.sighting->players) json["players"].push_back(json_of(seen));
    if (see.sighting->ball) json["ball"] = json_of(*see.sighting->ball);
    return json;
}

Json sense_body_json(const SenseBody& body) {
    return {{"cycle", body.cycle},
            {"time", body.time},
            {"view", to_text(body.view_width)},
            {"stamina", body.stamina},
            {"speed", body.speed},
            {"neck", body.neck.degrees()},
            {"executed", to_text({.body = body.executed, .turn_neck = body.executed_turn_neck})},
            {"command_lost", body.command_lost}};
}

Json hear_json(const Hear& hear) {
    constexpr std::array speakers{"referee",           "self", "teammate", "opponent", "coach", "online_coach_left",
                                  "online_coach_right"};
    return {{"time", hear.time},
            {"speaker", speakers[static_cast<std::size_t>(hear.speaker)]},
            {"unum", hear.unum},
            {"text", hear.text}};
}

Json status_json(const GameStatus& status) {
    return {{"team", status.team},          {"side", std::string{letter(status.side)}},
            {"unum", status.unum},          {"goalie", status.goalie},
            {"mode", to_text(status.mode)}, {"score", Json::array({status.our_score, status.their_score})}};
}

Json self_json(const PlayerPosition& self) {
    return {{"cycle", self.cycle},
            {"known", self.known},
            {"position", json_of(self.position)},
            {"velocity", json_of(self.velocity)},
            {"body", to_millimetres(self.body.degrees())},
            {"error", to_millimetres(self.error)}};
}

Json ball_json(const BallPosition& ball) {
    return {{"cycle", ball.cycle},
            {"known", ball.known},
            {"position", json_of(ball.position)},
            {"velocity", json_of(ball.velocity)},
            {"age", ball.age}};
}

Json team_json(const TrackedTeam& team) {
    Json players = Json::array();
    for (const TrackedPlayer& player : team) {
        players.push_back({{"unum", player.unum}, {"position", json_of(player.position)}, {"age", player.age}});
    }
    return {{"cycle", team.cycle}, {"players", players}};
}

Json traffic_json(const Traffic& traffic) {
    return {{"malformed", traffic.malformed},        {"unknown", traffic.unknown},
            {"oversized", traffic.oversized},        {"repeated", traffic.repeated},
            {"out_of_order", traffic.out_of_order},  {"errors", traffic.errors},
            {"lost_commands", traffic.lost_commands}};
}

}  // namespace

void add_agent_messages(devs::Registry& registry) {
    registry.message<See>("See").to_json(see_json);
    registry.message<SenseBody>("SenseBody").to_json(sense_body_json);
    registry.message<Hear>("Hear").to_json(hear_json);
    registry.message<GameStatus>("GameStatus").to_json(status_json);
    registry.message<ServerSetting>("ServerSetting").to_json([](const ServerSetting& server) {
        return to_text(*server);
    });
    registry.message<PlayerSetting>("PlayerSetting").to_json([](const PlayerSetting& roster) {
        return Json{{"types", roster->types.size()}, {"type_ids", roster->type_ids}};
    });
    registry.message<NewRound>("NewRound").to_json([](const NewRound& round) { return round.cycle; });
    registry.message<Think>("Think").to_json([](Think /*think*/) { return true; });
    registry.message<FullState>("FullState").to_json([](const FullState& state) {
        return Json{{"time", state.time}, {"ball", json_of(state.ball_position)}};
    });
    registry.message<Reply>("Reply").to_json([](const Reply& reply) {
        return Json{{std::array{"ok", "warning", "error"}[static_cast<std::size_t>(reply.kind)], reply.text}};
    });
    registry.message<Traffic>("Traffic").to_json(traffic_json);
    registry.message<PlayerPosition>("PlayerPosition").to_json(self_json);
    registry.message<BallPosition>("BallPosition").to_json(ball_json);
    registry.message<TeamPosition>("TeamPosition").to_json(team_json);
    registry.message<OpponentPosition>("OpponentPosition").to_json(team_json);
    registry.message<Strategy>("Strategy").to_json([](const Strategy& strategy) {
        return Json{{"cycle", strategy.cycle}, {"kind", strategy.name()}, {"target", json_of(strategy.target)}};
    });
    registry.message<Commands>("Commands").to_json([](const Commands& commands) { return to_text(commands); });
}

}  // namespace soccer
