#include <soccer/protocol/message_readers.hpp>
#include <soccer/protocol/server_messages.hpp>

namespace soccer {
namespace {

using detail::read_count;
using detail::read_side;
using detail::read_unum;

/// Far above the 18 that the server draws by default.
constexpr int highest_player_type = 255;

/// Everything up to the message's last parenthesis, for text with a grammar of its own.
std::string read_free_text(Scanner& in) {
    in.peek();
    const char* first = in.rest().data();
    while (in.ok() && in.peek() != ')') {
        if (in.accept('(')) {
            in.skip_list();
        } else {
            in.word_or_quoted();
        }
    }
    return {first, in.rest().data()};
}

Hear read_hear(Scanner& in) {
    using Speaker = Hear::Speaker;
    Hear hear{.time = read_count(in)};
    if (in.at_number()) hear.direction = degrees(in.number());
    const std::string_view speaker = in.word();
    if (speaker == "our") {
        hear.speaker = Speaker::teammate;
        hear.unum = read_unum(in);
    } else if (speaker == "opp") {
        hear.speaker = Speaker::opponent;
    } else if (speaker == "self") {
        hear.speaker = Speaker::self;
    } else if (speaker == "coach") {
        hear.speaker = Speaker::coach;
    } else if (speaker == "online_coach_left") {
        hear.speaker = Speaker::online_coach_left;
    } else if (speaker == "online_coach_right") {
        hear.speaker = Speaker::online_coach_right;
    } else if (speaker != "referee") {
        in.fail();
    }
    hear.text = in.peek() == '"' ? std::string{in.quoted()} : read_free_text(in);
    return hear;
}

Welcome read_welcome(Scanner& in, bool numbered) {
    return {read_side(in), numbered ? read_unum(in) : 0, parse_play_mode(in.word()).value_or(PlayMode{})};
}

void read_type_change(Scanner& in, ServerMessage& message) {
    if (in.at_number()) {
        ChangePlayerType change{read_unum(in)};
        if (in.at_number()) change.type = detail::read_integer_within(in, 0, highest_player_type);
        message = change;
    } else {
        message = ChangeGoalie{read_side(in), read_unum(in)};
        if (!in.accept("goalie")) in.fail();
    }
}

/// False for a name that the protocol does not have.
bool read_message(std::string_view name, Scanner& in, std::string_view our_team, ServerMessage& message) {
    if (name == "see") {
        detail::read_sighting(in, our_team, message.emplace<Sighting>());
    } else if (name == "sense_body") {
        detail::read_sense_body(in, message.emplace<SenseBody>());
    } else if (name == "hear") {
        message = read_hear(in);
    } else if (name == "think") {
        message = Think{};
    } else if (name == "fullstate") {
        detail::read_full_state(in, message.emplace<FullState>());
    } else if (name == "init" || name == "reconnect") {
        message = read_welcome(in, name == "init");
    } else if (name == "server_param") {
        read_pairs(in, message.emplace<ServerParams>());
    } else if (name == "player_param") {
        read_pairs(in, message.emplace<PlayerParams>());
    } else if (name == "player_type") {
        PlayerType& type = message.emplace<PlayerType>();
        read_pairs(in, type);
        if (type.id < 0 || type.id > highest_player_type) in.fail();
    } else if (name == "change_player_type") {
        read_type_change(in, message);
    } else if (name == "score") {
        message = Score{read_count(in), read_count(in), read_count(in)};
    } else if (name == "ok") {
        message = Reply{Reply::Kind::ok, read_free_text(in)};
    } else if (name == "warning") {
        message = Reply{Reply::Kind::warning, read_free_text(in)};
    } else if (name == "error") {
        message = Reply{Reply::Kind::error, read_free_text(in)};
    } else {
        return false;
    }
    return true;
}

}  // namespace

ServerMessage parse_server_message(std::string_view datagram, std::string_view our_team) {
    ServerMessage message = Unreadable::oversized;
    if (datagram.size() > longest_datagram) return message;
    Scanner in{datagram};
    in.open();
    if (!read_message(in.word(), in, our_team, message)) {
        message = Unreadable::unknown;
        read_free_text(in);
    }
    in.close();
    if (!in.ok() || !in.at_end()) message = Unreadable::malformed;
    return message;
}

}  // namespace soccer
