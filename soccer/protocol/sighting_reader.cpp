#include <soccer/protocol/message_readers.hpp>

#include <array>

namespace soccer::detail {
namespace {

/// Far beyond the 139 m diagonal of the ground.
constexpr double farthest_credible_sight = 1000;

void read_place(Scanner& in, Seen& seen) {
    seen.distance = in.number();
    seen.direction = degrees(in.number());
    if (seen.distance < 0 || seen.distance > farthest_credible_sight) in.fail();
}

void read_place_and_change(Scanner& in, Seen& seen) {
    read_place(in, seen);
    if (in.at_number()) seen.change = SeenChange{in.number(), in.number()};
}

template <class List>
typename List::value_type& next_seen(Scanner& in, List& list) {
    if (list.full()) {
        in.fail();
        list.clear();
    }
    return list.push_back({});
}

void read_seen_player(Scanner& in, std::string_view our_team, SeenPlayer& player) {
    if (in.peek() != ')') player.team = in.word_or_quoted() == our_team ? Team::ours : Team::theirs;
    if (in.at_number()) player.unum = read_unum(in);
    player.goalie = in.accept("goalie");
    in.close();

    read_place(in, player);
    std::array<double, 5> extra{};
    std::size_t count = 0;
    while (count < extra.size() && in.at_number()) extra[count++] = in.number();
    if (count >= 2) player.change = SeenChange{extra[0], extra[1]};
    if (count >= 4) {
        player.body = degrees(extra[2]);
        player.face = degrees(extra[3]);
    }
    // The other values come in pairs, so an odd one out is the arm.
    if (count % 2 == 1) player.pointing = degrees(extra[count - 1]);
    player.tackling = in.accept("t");
    player.kicked = in.accept("k");
}

void read_seen_object(Scanner& in, std::string_view our_team, Sighting& sighting) {
    in.open();
    if (in.accept("p") || in.accept("P")) {
        read_seen_player(in, our_team, next_seen(in, sighting.players));
        return in.close();
    }
    const std::string_view name = in.until(')');
    if (const auto id = find_landmark(name)) {
        SeenLandmark& landmark = next_seen(in, sighting.landmarks);
        landmark.id = *id;
        read_place_and_change(in, landmark);
    } else if (name == "b" || name == "B") {
        read_place_and_change(in, sighting.ball.emplace(Seen{}));
    } else if (name == "l l" || name == "l r" || name == "l t" || name == "l b") {
        SeenLine& line = next_seen(in, sighting.lines);
        line.line = static_cast<Line>(name.back());
        read_place(in, line);
    } else if (name == "F" || name == "G") {
        SeenNearbyLandmark& landmark = next_seen(in, sighting.nearby_landmarks);
        landmark.goal = name == "G";
        read_place(in, landmark);
    } else {
        return in.skip_list();  // a landmark from the server's own landmark file
    }
    in.close();
}

}  // namespace

void read_sighting(Scanner& in, std::string_view our_team, Sighting& sighting) {
    sighting.time = read_count(in);
    while (in.accept('(')) read_seen_object(in, our_team, sighting);
}

}  // namespace soccer::detail
