#pragma once

#include <soccer/protocol/scanner.hpp>
#include <soccer/protocol/server_messages.hpp>

/// The parts of parse_server_message(). Each starts after the message's name and stops before its last parenthesis.
namespace soccer::detail {

void read_sighting(Scanner& in, std::string_view our_team, Sighting& sighting);
void read_sense_body(Scanner& in, SenseBody& body);
void read_full_state(Scanner& in, FullState& state);

inline Side read_side(Scanner& in) {
    if (in.accept("l")) return Side::left;
    if (!in.accept("r")) in.fail();
    return Side::right;
}

inline int read_integer_within(Scanner& in, int least, int most) {
    const int value = in.integer();
    if (value < least || value > most) in.fail();
    return value;
}

inline int read_unum(Scanner& in) { return read_integer_within(in, 1, field::team_size); }

/// A game time or a counter. The bound leaves room to add a dozen of them.
inline int read_count(Scanner& in) { return read_integer_within(in, 0, 100'000'000); }

}  // namespace soccer::detail
