#include <soccer/match/replay_page.hpp>

#include <soccer/match/commentary.hpp>
#include <soccer/match/statistics.hpp>
#include <soccer/match/track.hpp>
#include <soccer/world/speech.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace soccer::match {

// The files of page/, built into the library.
std::string_view page_html();
std::string_view page_css();
std::string_view page_recording_js();
std::string_view page_drawing_js();
std::string_view page_controls_js();

void to_json(nlohmann::json& json, const Track& track) { json = {track.step(), track.text()}; }

namespace {

// How finely the page keeps things, in metres and degrees. These set its size.
constexpr double own_error_step = 0.01;
constexpr double place_step = 0.1;
constexpr double believed_place_step = 0.5;
constexpr double heading_step = 3;
constexpr double stamina_share_step = 0.02;

/// Numbers the words that a track stands for.
class Vocabulary {
public:
    double number_of(std::string_view word) {
        const auto number = std::find(words.begin(), words.end(), word) - words.begin();
        if (number == std::ssize(words)) words.emplace_back(word);
        return static_cast<double>(number);
    }

    std::vector<std::string> words{""};
};

/// A point that may be unknown.
struct PointTrack {
    explicit PointTrack(double step) : x{step}, y{step} {}

    /// A `label` of 0 means unknown.
    void add(Vec2 point, double point_label = 1) {
        label.add(point_label);
        if (point_label == 0) {
            x.repeat();
            y.repeat();
        } else {
            x.add(point.x);
            y.add(point.y);
        }
    }

    Track x, y, label;
};

void to_json(nlohmann::json& json, const PointTrack& point) {
    json = {{"x", point.x}, {"y", point.y}, {"label", point.label}};
}

struct PlayerFootage {
    void add_truth(const pitch::Player& player, const ServerParams& server) {
        place.add(player.position, !player.present ? 0 : player.goalie ? 2 : 1);
        body.add(player.body.degrees());
        neck.add(player.neck.degrees());
        cone.add(cone_degrees(player.view, server.visible_angle));
        stamina.add(player.stamina.level / server.stamina_max);
        kicking.add(player.doings.kicked && !player.doings.missed);
        grounded.add(player.tackling > 0 || player.fouled > 0);
    }

    void add_beliefs(const Beliefs& beliefs, const pitch::Player& player, Vec2 true_ball, Vocabulary& strategies) {
        const auto place_of = [&](Vec2 believed) { return mirrored_for(player.side(), believed); };
        own_error.add(place_of(beliefs.self.position) - player.position, beliefs.self.known);
        ball_error.add(place_of(beliefs.ball.position) - true_ball, beliefs.ball.known);
        const Strategy& strategy = beliefs.strategy;
        target.add(place_of(strategy.target), strategy.cycle < 0 ? 0 : strategies.number_of(strategy.name()));

        const auto add_team = [&](const TrackedTeam& team, std::vector<PointTrack>& tracks) {
            const TrackedPlayer* seen = team.begin();
            for (PointTrack& track : tracks) {
                if (seen == team.end()) {
                    track.add({}, 0);
                } else {
                    track.add(place_of(seen->position), seen->unum + 1);
                    ++seen;
                }
            }
        };
        add_team(beliefs.teammates, teammates);
        add_team(beliefs.opponents, opponents);
    }

    PointTrack place{place_step};
    Track body{heading_step}, neck{heading_step}, cone, stamina{stamina_share_step}, kicking, grounded;
    PointTrack own_error{own_error_step}, ball_error{place_step}, target{believed_place_step};
    std::vector<PointTrack> teammates{field::team_size, PointTrack{believed_place_step}};
    std::vector<PointTrack> opponents{field::team_size, PointTrack{believed_place_step}};
    Track reporting;     // sharing a sighting, which is too frequent to keep and means nothing to a reader
    Track speaking;      // anything else
    std::string speech;  // all of that, a line each
};

void to_json(nlohmann::json& json, const PlayerFootage& player) {
    json = {{"place", player.place},         {"body", player.body},           {"neck", player.neck},
            {"cone", player.cone},           {"stamina", player.stamina},     {"kicking", player.kicking},
            {"grounded", player.grounded},   {"ownError", player.own_error},  {"ballError", player.ball_error},
            {"target", player.target},       {"teammates", player.teammates}, {"opponents", player.opponents},
            {"reporting", player.reporting}, {"speaking", player.speaking},   {"speech", player.speech}};
}

void replace_once(std::string& page, std::string_view tag, const std::string& text) {
    page.replace(page.find(tag), tag.size(), text);
}

/// JSON in which no text can end the script element that holds it.
std::string script_safe(const nlohmann::json& json) {
    std::string safe;
    for (const char c : json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
        if (c == '<') {
            safe += "\\u003c";
        } else {
            safe += c;
        }
    }
    return safe;
}

}  // namespace

struct ReplayPage::Footage {
    std::uint64_t seed = 0;
    ServerParams server;
    int frames = 0;
    Track time, mode;
    PointTrack ball{place_step};
    std::array<PlayerFootage, pitch::slot_count> players;
    Vocabulary modes, strategies;
    nlohmann::json events = nlohmann::json::array();
    Statistics statistics;
};

ReplayPage::ReplayPage(std::uint64_t seed) : footage_{std::make_unique<Footage>()} { footage_->seed = seed; }
ReplayPage::~ReplayPage() = default;

void ReplayPage::add(const Scene& scene, const AllBeliefs& beliefs) {
    Footage& footage = *footage_;
    footage.statistics.add(scene);
    footage.server = scene.server();
    if (scene.time == 0 && scene.mode.kind == Mode::before_kick_off) return;

    footage.time.add(scene.time);
    footage.mode.add(footage.modes.number_of(to_text(scene.mode)));
    footage.ball.add(scene.ball.position);
    for (const RefereeCall& call : scene.calls) {
        const std::string text = describe(call, scene);
        if (text.empty()) continue;
        nlohmann::json event{{"frame", footage.frames}, {"text", text}};
        if (call.mode && call.mode->kind == Mode::goal) event["scorer"] = static_cast<int>(call.mode->side);
        footage.events.push_back(std::move(event));
    }
    for (const pitch::Player& player : scene.players) {
        PlayerFootage& kept = footage.players[player.slot];
        kept.add_truth(player, scene.server());
        kept.add_beliefs(beliefs.players[player.slot], player, scene.ball.position, footage.strategies);
        const bool reporting = player.speech && (decode_report(*player.speech) || decode_lookabout(*player.speech));
        kept.reporting.add(reporting);
        kept.speaking.add(player.speech && !reporting);
        if (player.speech && !reporting) kept.speech += *player.speech + '\n';
    }
    ++footage.frames;
}

std::string ReplayPage::html() const {
    const Footage& footage = *footage_;
    const Statistics& statistics = footage.statistics;
    nlohmann::json counts = nlohmann::json::array();
    for (const auto& [name, count] : statistics.counts()) counts.push_back({name, count.left, count.right});
    const nlohmann::json match{{"seed", std::to_string(footage.seed)},
                               {"teams", nlohmann::json::array({statistics.teams.left, statistics.teams.right})},
                               {"cycleMs", footage.server.simulator_step},
                               {"goalWidth", footage.server.goal_width},
                               {"frames", footage.frames},
                               {"time", footage.time},
                               {"mode", footage.mode},
                               {"ball", footage.ball},
                               {"players", footage.players},
                               {"modes", footage.modes.words},
                               {"strategies", footage.strategies.words},
                               {"events", footage.events},
                               {"possession", statistics.possession(Side::left)},
                               {"counts", counts}};

    std::string page{page_html()};
    const auto inline_script = [&](const std::string& file, std::string_view text) {
        replace_once(page, "<script src=\"" + file + "\">", "<script>\n" + std::string{text});
    };
    replace_once(page, R"(<link rel="stylesheet" href="match.css">)",
                 "<style>\n" + std::string{page_css()} + "</style>");
    inline_script("recording.js", page_recording_js());
    inline_script("drawing.js", page_drawing_js());
    inline_script("controls.js", page_controls_js());
    replace_once(page, "THE MATCH GOES HERE", script_safe(match));
    return page;
}

}  // namespace soccer::match
