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
constexpr SpokenScale spoken_player_x{54, 0.6}, spoken_player_y{36, 0.6};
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
};

/// A listener hears one teammate a cycle, picked at random, so only the one nearest the ball speaks.
bool has_best_view(const Situation& situation) {
    constexpr int fresh = 3;
    const double own = distance_squared(situation.self.position, situation.ball.position);
    return std::none_of(situation.teammates.begin(), situation.teammates.end(), [&](const TrackedPlayer& mate) {
        return mate.age <= fresh && distance_squared(mate.position, situation.ball.position) < own;
    });
}

const TrackedPlayer* opponent_to_report(const Situation& situation) {
    const TrackedPlayer* nearest = nullptr;
    for (const TrackedPlayer& opponent : situation.opponents) {
        if (opponent.age > 0 || opponent.unum == 0) continue;
        const Vec2 ball = situation.ball.position;
        if (!nearest || distance_squared(opponent.position, ball) < distance_squared(nearest->position, ball))
            nearest = &opponent;
    }
    return nearest;
}

}  // namespace

std::string encode(const Report& report) {
    const auto grade = std::lower_bound(spoken_errors.begin(), spoken_errors.end() - 1, report.ball_error);
    SpokenNumber number;
    number.push(report.ball.position, spoken_ball_x, spoken_ball_y);
    number.push(report.ball.velocity, spoken_speed, spoken_speed);
    number.push(static_cast<std::uint64_t>(grade - spoken_errors.begin()), spoken_errors.size());
    number.push(report.player.position, spoken_player_x, spoken_player_y);
    number.push(static_cast<std::uint64_t>(std::clamp(report.player.unum, 1, field::team_size) - 1), field::team_size);
    number.push(report.player.team == Team::ours ? 0 : 1, 2);

    std::string speech{report_mark};
    while (std::ssize(speech) < report_length) speech += speech_alphabet[number.pop(speech_alphabet.size())];
    return speech;
}

std::optional<Report> decode_report(std::string_view speech) {
    if (std::ssize(speech) != report_length || speech[0] != report_mark) return std::nullopt;
    SpokenNumber number;
    for (std::size_t i = speech.size() - 1; i > 0; --i) {
        const std::size_t digit = speech_alphabet.find(speech[i]);
        if (digit == std::string_view::npos) return std::nullopt;
        number.push(digit, speech_alphabet.size());
    }
    Report report;
    report.player.team = number.pop(2) == 0 ? Team::ours : Team::theirs;
    report.player.unum = static_cast<int>(number.pop(field::team_size)) + 1;
    report.player.position = number.pop(spoken_player_x, spoken_player_y);
    report.ball_error = spoken_errors[number.pop(spoken_errors.size())];
    report.ball.velocity = number.pop(spoken_speed, spoken_speed);
    report.ball.position = number.pop(spoken_ball_x, spoken_ball_y);
    if (number.value != 0) return std::nullopt;
    return report;
}

std::optional<Report> report_in(const Hear& hear, int cycle) {
    if (hear.speaker != Hear::Speaker::teammate || hear.cycle != cycle) return std::nullopt;
    return decode_report(hear.text);
}

void share_sightings(Commands& commands, const Situation& situation) {
    constexpr double good_velocity_error = 0.2;
    const BallPosition& ball = situation.ball;
    const bool worth_telling =
        ball.known && ball.age == 0 && ball.error < spoken_errors.back() && ball.velocity_error < good_velocity_error;
    if (commands.say || situation.status.mode.stops_clock() || situation.server->say_msg_size < report_length) return;
    if (!situation.self.known || !worth_telling || !has_best_view(situation)) return;

    const Forecast next = forecast(situation, commands.body);
    Report report{next.ball, ball.error, {Team::ours, situation.status.unum, next.self.position}};
    if (const TrackedPlayer* opponent = situation.cycle() % 2 == 0 ? opponent_to_report(situation) : nullptr) {
        report.player = {Team::theirs, opponent->unum, opponent->position + opponent->velocity};
    }
    commands.say = encode(report);
}

}  // namespace soccer
