#include <soccer/protocol/commands.hpp>
#include <soccer/protocol/number_text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace soccer {
namespace {

class CommandWriter {
public:
    CommandWriter(std::string& out, const ServerParams& limits) : out_{out}, limits_{limits} {}

    template <class Command>
    void operator()(const std::optional<Command>& command) {
        if (command) (*this)(*command);
    }
    void operator()(const BodyCommand& command) { std::visit(*this, command); }
    void operator()(const Dash& dash) { drive("dash", dash); }
    void operator()(const LegDash& dash) {
        if (!dash.left && !dash.right) return drive("dash", {});
        out_ += "(dash ";
        if (dash.left) drive("l", *dash.left);
        if (dash.right) drive("r", *dash.right);
        out_ += ')';
    }
    void operator()(const Turn& turn) { list("turn", within(turn.moment, limits_.minmoment, limits_.maxmoment)); }
    void operator()(const Kick& kick) {
        list("kick", within(kick.power, limits_.minpower, limits_.maxpower), kick.direction.degrees());
    }
    void operator()(const Tackle& tackle) { list("tackle", tackle.direction.degrees(), tackle.foul ? "on" : "off"); }
    void operator()(const Catch& grab) {
        list("catch", within(grab.direction.degrees(), limits_.min_catch_angle, limits_.max_catch_angle));
    }
    void operator()(const Move& move) { list("move", move.target.x, move.target.y); }
    void operator()(const TurnNeck& turn) {
        list("turn_neck", within(turn.moment, limits_.minneckmoment, limits_.maxneckmoment));
    }
    void operator()(ViewWidth width) { list("change_view", to_text(width)); }
    void operator()(const ChangeFocus& change) { list("change_focus", change.distance, change.moment); }
    void operator()(const PointTo& point) {
        point.on ? list("pointto", point.distance, point.direction.degrees()) : list("pointto", "off");
    }
    void operator()(const AttentionTo& attention) {
        attention.unum == 0 ? list("attentionto", "off") : list("attentionto", team(attention.team), attention.unum);
    }
    void operator()(const Ear& ear) {
        out_ += ear.on ? "(ear (on" : "(ear (off";
        if (!ear.team.empty()) item(team(ear.team));
        if (ear.part != Ear::Part::both) item(ear.part == Ear::Part::partial ? "partial" : "complete");
        out_ += "))";
    }
    void operator()(const CoachLanguage& language) {
        out_ += fmt::format("(clang (ver {} {}))", language.min_version, language.max_version);
    }
    void operator()(const Init& init) {
        out_ += fmt::format("(init {} (version {}){})", team(init.team), init.version, init.goalie ? " (goalie)" : "");
    }
    void operator()(const Reconnect& reconnect) { list("reconnect", team(reconnect.team), reconnect.unum); }

    void say(std::string_view speech) {
        if (std::ssize(speech) > limits_.say_msg_size || speech.find_first_not_of(speech_alphabet) != speech.npos) {
            throw std::invalid_argument{
                fmt::format("cannot say \"{}\": the server carries up to {} letters, digits, spaces and ().+-*/?<>_",
                            speech, limits_.say_msg_size)};
        }
        out_.append("(say \"").append(speech).append("\")");
    }

private:
    // Not std::clamp, whose bounds must be in order: these come off the network.
    static double within(double value, double low, double high) { return std::min(std::max(value, low), high); }

    static std::string_view team(std::string_view name) {
        if (is_team_name(name)) return name;
        throw std::invalid_argument{
            fmt::format("\"{}\" is not a team name: use 1 to 15 letters, digits and +-_", name)};
    }
    void drive(std::string_view name, const Dash& dash) {
        list(name, within(dash.power, limits_.min_dash_power, limits_.max_dash_power),
             within(dash.direction.degrees(), limits_.min_dash_angle, limits_.max_dash_angle));
    }
    template <class... Items>
    void list(std::string_view name, Items... items) {
        out_ += '(';
        out_ += name;
        (item(items), ...);
        out_ += ')';
    }
    void item(double number) { append_number(out_ += ' ', number); }
    void item(std::string_view word) { (out_ += ' ') += word; }

    std::string& out_;
    const ServerParams& limits_;
};

}  // namespace

bool is_team_name(std::string_view name) {
    constexpr std::size_t longest = 15;
    constexpr std::string_view allowed = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+-_";
    return !name.empty() && name.size() <= longest && name.find_first_not_of(allowed) == name.npos;
}

void append_text(std::string& out, const Commands& commands, const ServerParams& limits) {
    CommandWriter write{out, limits};
    write(commands.init);
    write(commands.reconnect);
    write(commands.body);
    write(commands.turn_neck);
    write(commands.change_view);
    write(commands.change_focus);
    if (commands.say) write.say(*commands.say);
    write(commands.point_to);
    write(commands.attention_to);
    for (const Ear& ear : commands.ears) write(ear);
    write(commands.coach_language);
    if (commands.sense_body) out += "(sense_body)";
    if (commands.score) out += "(score)";
    if (commands.synch_see) out += "(synch_see)";
    if (commands.gaussian_see) out += "(gaussian_see)";
    if (commands.bye) out += "(bye)";
    if (commands.done) out += "(done)";
}

std::string to_text(const Commands& commands, const ServerParams& limits) {
    std::string out;
    append_text(out, commands, limits);
    return out;
}

}  // namespace soccer
