#include <soccer/world/forecast.hpp>
#include <soccer/world/speech.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace soccer {
namespace {

/// The values from -reach to reach in steps.
struct SpokenScale {
    double reach;
    double step;

    constexpr std::uint64_t levels() const { return static_cast<std::uint64_t>(2 * reach / step) + 1; }
};

constexpr SpokenScale spoken_ball_x{54, 0.1}, spoken_ball_y{35, 0.1}, spoken_speed{3, 0.1};
constexpr SpokenScale spoken_player_x{54.3, 0.7}, spoken_player_y{36.1, 0.7};
constexpr std::array spoken_errors{0.1, 0.25, 0.6, 1.5};

/// A number in mixed radix, which wastes none of the 74^9 values that nine characters can hold.
struct SpokenNumber {
    std::uint64_t value = 0;

    void push(std::uint64_t digit, std::uint64_t radix) { value = value * radix + digit; }
    void push(double number, SpokenScale scale) {
        const double level = std::rint((number + scale.reach) / scale.step);
        push(level > 0 ? static_cast<std::uint64_t>(std::min(level, static_cast<double>(scale.levels() - 1))) : 0,
             scale.levels());
    }
    std::uint64_t pop(std::uint64_t radix) {
        const std::uint64_t digit = value % radix;
        value /= radix;
        return digit;
    }
    double pop(SpokenScale scale) { return static_cast<double>(pop(scale.levels())) * scale.step - scale.reach; }
    void push(Vec2 vector, SpokenScale x, SpokenScale y) {
        push(vector.y, y);
        push(vector.x, x);
    }
    Vec2 pop(SpokenScale x, SpokenScale y) { return {pop(x), pop(y)}; }
    void push(const Report::Player& player) {
        push(player.position, spoken_player_x, spoken_player_y);
        push(static_cast<std::uint64_t>(std::clamp(player.unum, 1, field::team_size) - 1), field::team_size);
        push(player.team == Team::ours ? 0 : 1, 2);
    }
    Report::Player pop_player() {
        return {pop(2) == 0 ? Team::ours : Team::theirs, static_cast<int>(pop(field::team_size)) + 1,
                pop(spoken_player_x, spoken_player_y)};
    }

    std::string spell(char mark) {
        std::string speech{mark};
        while (std::ssize(speech) < report_length) speech += speech_alphabet[pop(speech_alphabet.size())];
        return speech;
    }
    static std::optional<SpokenNumber> read(std::string_view speech, char mark) {
        if (std::ssize(speech) != report_length || speech[0] != mark) return std::nullopt;
        SpokenNumber number;
        for (std::size_t i = speech.size() - 1; i > 0; --i) {
            const std::size_t digit = speech_alphabet.find(speech[i]);
            if (digit == std::string_view::npos) return std::nullopt;
            number.push(digit, speech_alphabet.size());
        }
        return number;
    }
};

/// The player of `team` with the lowest cost; null if all cost HUGE_VAL.
template <class Cost>
const TrackedPlayer* cheapest(const TrackedTeam& team, Cost cost) {
    const TrackedPlayer* best = std::min_element(
        team.begin(), team.end(), [&](const TrackedPlayer& a, const TrackedPlayer& b) { return cost(a) < cost(b); });
    return best != team.end() && cost(*best) < HUGE_VAL ? best : nullptr;
}

/// Null if this player is the nearest.
const TrackedPlayer* teammate_at_ball(const Situation& situation) {
    constexpr int fresh = 3;
    const double own = distance_squared(situation.self.position, situation.ball.position);
    return cheapest(situation.teammates, [&](const TrackedPlayer& mate) {
        const double gap = distance_squared(mate.position, situation.ball.position);
        return mate.age <= fresh && gap < own ? gap : HUGE_VAL;
    });
}

/// The nearest to `place` of those just seen, but for `told`.
const TrackedPlayer* opponent_to_report(const Situation& situation, Vec2 place, const TrackedPlayer* told = nullptr) {
    return cheapest(situation.opponents, [&](const TrackedPlayer& opponent) {
        const bool news = opponent.age <= 1 && opponent.unum != 0 && &opponent != told;
        return news ? distance_squared(opponent.position, place) : HUGE_VAL;
    });
}

Report::Player as_reported(const TrackedPlayer& opponent) {
    return {Team::theirs, opponent.unum, opponent.position + opponent.velocity};
}

bool is_news(const Hear& hear, int cycle) { return hear.speaker == Hear::Speaker::teammate && hear.cycle == cycle; }

constexpr double passing_range = 28;  // metres

/// The player at the ball listens to the teammate within passing range that it knows least about.
const TrackedPlayer* informant(const Situation& situation) {
    constexpr double metres_per_cycle_unseen = 4;
    return cheapest(situation.teammates, [&](const TrackedPlayer& mate) {
        const double range = distance(mate.position, situation.ball.position);
        const bool may_tell = mate.unum != 0 && !mate.goalie && range < passing_range;
        return may_tell ? range - metres_per_cycle_unseen * mate.age : HUGE_VAL;
    });
}

std::optional<std::string> report_ball(const Situation& situation, const Forecast& next, Report::Player subject) {
    constexpr double good_velocity_error = 0.2;
    const BallPosition& ball = situation.ball;
    if (ball.age > 0 || ball.error >= spoken_errors.back() || ball.velocity_error >= good_velocity_error) return {};
    const TrackedPlayer* opponent = situation.cycle() % 2 == 0 ? opponent_to_report(situation, ball.position) : nullptr;
    return encode(Report{next.ball, ball.error, opponent ? as_reported(*opponent) : subject});
}

/// Of the opponents near the lane from the ball to this player.
std::string report_players(const Situation& situation, Report::Player self) {
    const Vec2 lane = (self.position + situation.ball.position) / 2;
    const TrackedPlayer* first = opponent_to_report(situation, lane);
    const TrackedPlayer* second = opponent_to_report(situation, lane, first);
    return encode(Lookabout{self, first ? as_reported(*first) : self, second ? as_reported(*second) : self});
}

}  // namespace

std::string encode(const Report& report) {
    const auto grade = std::lower_bound(spoken_errors.begin(), spoken_errors.end() - 1, report.ball_error);
    SpokenNumber number;
    number.push(report.ball.position, spoken_ball_x, spoken_ball_y);
    number.push(report.ball.velocity, spoken_speed, spoken_speed);
    number.push(static_cast<std::uint64_t>(grade - spoken_errors.begin()), spoken_errors.size());
    number.push(report.player);
    return number.spell(report_mark);
}

std::optional<Report> decode_report(std::string_view speech) {
    auto number = SpokenNumber::read(speech, report_mark);
    if (!number) return std::nullopt;
    Report report;
    report.player = number->pop_player();
    report.ball_error = spoken_errors[number->pop(spoken_errors.size())];
    report.ball.velocity = number->pop(spoken_speed, spoken_speed);
    report.ball.position = number->pop(spoken_ball_x, spoken_ball_y);
    if (number->value != 0) return std::nullopt;
    return report;
}

std::string encode(const Lookabout& players) {
    SpokenNumber number;
    for (const Report::Player& player : players) number.push(player);
    return number.spell(lookabout_mark);
}

std::optional<Lookabout> decode_lookabout(std::string_view speech) {
    auto number = SpokenNumber::read(speech, lookabout_mark);
    if (!number) return std::nullopt;
    Lookabout players;
    std::generate(players.rbegin(), players.rend(), [&] { return number->pop_player(); });
    if (number->value != 0) return std::nullopt;
    return players;
}

std::optional<Report> report_in(const Hear& hear, int cycle) {
    return is_news(hear, cycle) ? decode_report(hear.text) : std::nullopt;
}

BoundedList<Report::Player, 3> players_in(const Hear& hear, int cycle) {
    if (const auto report = report_in(hear, cycle)) return {report->player};
    const auto players = is_news(hear, cycle) ? decode_lookabout(hear.text) : std::nullopt;
    if (!players) return {};
    return {(*players)[0], (*players)[1], (*players)[2]};
}

void share_sightings(Commands& commands, const Situation& situation) {
    constexpr double on_the_ball = 2.5;  // metres
    if (situation.status.mode.stops_clock() || situation.server->say_msg_size < report_length) return;
    if (!situation.self.known || !situation.ball.known) return;
    const TrackedPlayer* at_ball = teammate_at_ball(situation);
    const TrackedPlayer* speaker = at_ball ? at_ball : situation.ball_kickable() ? informant(situation) : nullptr;
    if (const int unum = speaker ? speaker->unum : 0; unum != situation.body.attention.unum) {
        commands.attention_to = AttentionTo{unum};
    }
    if (commands.say) return;

    const Forecast next = forecast(situation, commands.body);
    const Report::Player self{Team::ours, situation.status.unum, next.self.position};
    const Vec2 ball = situation.ball.position;
    if (!at_ball) {
        commands.say = report_ball(situation, next, self);
    } else if (distance(at_ball->position, ball) < on_the_ball && distance(self.position, ball) < passing_range) {
        commands.say = report_players(situation, self);
    }
}

}  // namespace soccer
