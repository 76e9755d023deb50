#include <soccer/protocol/message_readers.hpp>
#include <soccer/replay/tabbed_file.hpp>
#include <soccer/replay/truth.hpp>

#include <locale>

namespace soccer {
namespace {

/// Where two columns named PREFIXx and PREFIXy stand.
struct ColumnPair {
    std::size_t x;
    std::size_t y;
};

/// From the header line on.
std::map<int, Truth> read_truth_table(TabbedFile& in) {
    const std::string header{in.rest()};
    std::vector<std::string> names;
    while (!in.rest().empty()) {
        for (char& c : names.emplace_back(in.next_cell())) c = c == ' ' ? '_' : std::tolower(c, std::locale::classic());
    }
    const auto column = [&](const std::string& name) -> std::optional<std::size_t> {
        const auto found = std::find(names.begin(), names.end(), name);
        return found == names.end() ? std::nullopt : std::optional<std::size_t>{found - names.begin()};
    };
    const auto columns = [&](const std::string& prefix) -> std::optional<ColumnPair> {
        const auto x = column(prefix + 'x');
        const auto y = column(prefix + 'y');
        return x && y ? std::optional<ColumnPair>{{*x, *y}} : std::nullopt;
    };
    const auto cycle = column("cycle");
    const auto self = columns("");
    if (!cycle || !self) in.fail("the column names cycle, x and y between tabs, or a game log's ULG6", header);
    const auto body = column("body");
    const auto ball = columns("ball_");
    const auto ball_velocity = columns("ball_v");
    std::vector<std::pair<Truth::Player, ColumnPair>> players;
    for (const Side side : {Side::left, Side::right}) {
        for (int unum = 1; unum <= field::team_size; ++unum) {
            if (const auto pair = columns(fmt::format("{}{}_", letter(side), unum)))
                players.push_back({{side, unum}, *pair});
        }
    }

    std::map<int, Truth> truths;
    std::vector<std::string_view> cells(names.size());
    while (in.next_line()) {
        for (std::string_view& cell : cells) cell = in.next_cell();
        const auto number = [&](std::size_t index) {
            return in.number(cells[index], "a number under " + names[index]);
        };
        const auto vector = [&](ColumnPair pair) { return Vec2{number(pair.x), number(pair.y)}; };
        Truth truth{vector(*self)};
        if (body) truth.body = degrees(number(*body));
        if (ball) truth.ball = vector(*ball);
        if (ball_velocity) truth.ball_velocity = vector(*ball_velocity);
        for (const auto& [player, pair] : players) truth.players.push_back({player.side, player.unum, vector(pair)});
        const auto key = static_cast<int>(in.whole_number(cells[*cycle], "a cycle's number", Scanner::largest_number));
        if (!truths.emplace(key, std::move(truth)).second) in.fail("each cycle once", cells[*cycle]);
    }
    return truths;
}

Vec2 read_shown_vector(Scanner& in) { return {in.number(), in.number()}; }

/// What follows a show's time.
Truth read_show(Scanner& in) {
    Truth truth;
    in.open();
    in.open("b");
    in.close();
    truth.ball = read_shown_vector(in);
    truth.ball_velocity = read_shown_vector(in);
    in.close();
    while (in.accept('(')) {
        in.open();
        Truth::Player player{detail::read_side(in), detail::read_unum(in)};
        in.close();
        in.word();  // its type
        const bool absent = in.accept("0") || in.accept("0x0");
        if (!absent) in.word();
        player.position = read_shown_vector(in);
        read_shown_vector(in);  // its velocity
        player.body = degrees(in.number());
        in.skip_list();
        if (!absent) truth.players.push_back(player);
    }
    in.close();
    return truth;
}

/// Open play only, as the game time does not tell the cycles of a stoppage apart.
std::map<int, Truth> read_game_log(TabbedFile& file) {
    std::map<int, Truth> truths;
    bool open_play = false;
    while (file.next_line()) {
        Scanner in{file.rest()};
        in.open();
        if (in.accept("playmode")) {
            detail::read_count(in);
            open_play = in.accept("play_on");
        } else if (open_play && in.accept("show")) {
            const int time = detail::read_count(in);
            truths.emplace(time, read_show(in));
        }
        if (!in.ok()) file.fail("a whole record of a game log", file.rest());
    }
    return truths;
}

}  // namespace

TruthFile::TruthFile(const std::filesystem::path& file) {
    TabbedFile in{file};
    in.next_line();
    game_log_ = in.rest().starts_with("ULG");
    truths_ = game_log_ ? read_game_log(in) : read_truth_table(in);
}

std::optional<Truth> TruthFile::at(const ReplayedCycle& cycle) const {
    const auto found = truths_.find(game_log_ ? cycle.time : cycle.cycle);
    if (found == truths_.end()) return std::nullopt;
    Truth truth = found->second;
    if (!game_log_) return truth;
    if (cycle.status.mode.kind != Mode::play_on) return std::nullopt;
    for (const Truth::Player& player : found->second.players) {
        if (player.side != cycle.status.side || player.unum != cycle.status.unum) continue;
        truth.position = player.position;
        truth.body = player.body;
        return truth;
    }
    return std::nullopt;
}

}  // namespace soccer
