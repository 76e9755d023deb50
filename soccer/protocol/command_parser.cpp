#include <soccer/protocol/commands.hpp>
#include <soccer/protocol/scanner.hpp>

#include <algorithm>

namespace soccer {
namespace {

Angle clamped_direction(double value) { return degrees(std::clamp(value, -180.0, 180.0)); }

Dash read_drive(Scanner& in) { return {in.number(), clamped_direction(in.optional_number().value_or(0))}; }

BodyCommand read_dash(Scanner& in) {
    if (in.peek() != '(') return read_drive(in);
    LegDash legs;
    while (in.accept('(')) {
        const std::string_view leg = in.word();
        if (leg != "l" && leg != "r" && leg != "left" && leg != "right") in.fail();
        (leg.starts_with('l') ? legs.left : legs.right) = read_drive(in);
        in.close();
    }
    return legs;
}

Tackle read_tackle(Scanner& in) {
    const Tackle tackle{clamped_direction(in.number()), in.accept("on") || in.accept("true")};
    if (!tackle.foul && !in.accept("off")) in.accept("false");
    return tackle;
}

std::optional<BodyCommand> read_body_command(std::string_view name, Scanner& in) {
    if (name == "dash") return read_dash(in);
    if (name == "turn") return Turn{in.number()};
    if (name == "kick") return Kick{in.number(), clamped_direction(in.number())};
    if (name == "tackle") return read_tackle(in);
    if (name == "catch") return Catch{clamped_direction(in.number())};
    if (name == "move") return Move{{in.number(), in.number()}};
    return std::nullopt;
}

ViewWidth read_view_change(Scanner& in) {
    const auto width = parse_view_width(in.word());
    if (!width) in.fail();
    in.accept("high");
    return width.value_or(ViewWidth::normal);
}

AttentionTo read_attention(Scanner& in) {
    if (in.accept("off")) return {};
    const std::string_view team = in.word_or_quoted();
    return {in.integer(), std::string{team}};
}

Ear read_ear(Scanner& in) {
    in.open();
    Ear ear{.on = in.accept("on")};
    if (!ear.on && !in.accept("off")) in.fail();
    while (in.ok() && !in.accept(')')) {
        if (in.accept("partial")) {
            ear.part = Ear::Part::partial;
        } else if (in.accept("complete")) {
            ear.part = Ear::Part::complete;
        } else {
            ear.team = in.word_or_quoted();
        }
    }
    return ear;
}

CoachLanguage read_coach_language(Scanner& in) {
    in.open("ver");
    const CoachLanguage language{in.integer(), in.integer()};
    in.close();
    return language;
}

Init read_init_command(Scanner& in) {
    constexpr double version_when_omitted = 3;
    Init init{.team = std::string{in.word()}, .version = version_when_omitted};
    while (in.accept('(')) {
        if (in.accept("version")) init.version = in.number();
        if (in.accept("goalie")) init.goalie = true;
        in.close();
    }
    return init;
}

/// Reads from after the opening parenthesis to after the closing one. A malformed command changes nothing.
void read_command(Scanner& in, Commands& commands) {
    const auto closes = [&] {
        in.close();
        return in.ok();
    };
    const auto keep_last = [&](auto& slot, auto value) {
        if (closes()) slot = std::move(value);
    };
    const auto keep_first = [&](auto& slot, auto value) {
        if (closes() && !slot) slot = std::move(value);
    };
    const std::string_view name = in.word();
    if (const auto body = read_body_command(name, in)) return keep_first(commands.body, *body);
    if (name == "turn_neck") return keep_first(commands.turn_neck, TurnNeck{in.number()});
    if (name == "change_view") return keep_last(commands.change_view, read_view_change(in));
    if (name == "done") return keep_last(commands.done, true);
    if (name == "say") return keep_last(commands.say, std::string{in.word_or_quoted()});
    if (name == "attentionto") return keep_last(commands.attention_to, read_attention(in));
    if (name == "change_focus") return keep_last(commands.change_focus, ChangeFocus{in.number(), in.number()});
    if (name == "pointto") {
        return keep_last(commands.point_to,
                         in.accept("off") ? PointTo{false} : PointTo{true, in.number(), degrees(in.number())});
    }
    if (name == "ear") {
        Ear ear = read_ear(in);
        if (closes()) commands.ears.push_back(std::move(ear));
        return;
    }
    if (name == "clang") return keep_last(commands.coach_language, read_coach_language(in));
    if (name == "init") return keep_last(commands.init, read_init_command(in));
    if (name == "reconnect") return keep_last(commands.reconnect, Reconnect{std::string{in.word()}, in.integer()});
    if (name == "sense_body") return keep_last(commands.sense_body, true);
    if (name == "score") return keep_last(commands.score, true);
    if (name == "synch_see") return keep_last(commands.synch_see, true);
    if (name == "gaussian_see") return keep_last(commands.gaussian_see, true);
    if (name == "bye") return keep_last(commands.bye, true);
    in.fail();
}

}  // namespace

bool parse_commands(std::string_view datagram, Commands& commands) {
    Scanner in{datagram};
    do {
        in.open();
        read_command(in, commands);
    } while (!in.at_end());
    return in.ok();
}

}  // namespace soccer
