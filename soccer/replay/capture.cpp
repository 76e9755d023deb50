#include <devs/error.hpp>
#include <soccer/geometry/field.hpp>
#include <soccer/protocol/scanner.hpp>
#include <soccer/replay/capture.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstring>
#include <fstream>

namespace soccer {
namespace {

/// The lines of a file whose columns stand between tabs, however its editor ended them.
class TabbedFile {
public:
    explicit TabbedFile(const std::filesystem::path& file) : name_{file.string()}, stream_{file, std::ios::binary} {}

    /// Moves to the next line that is not blank.
    bool next_line() {
        while (std::getline(stream_, line_)) {
            rest_ = line_;
            if (++line_number_ == 1 && rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
            if (rest_.ends_with('\r')) rest_.remove_suffix(1);
            if (rest_.find_first_not_of(" \t") != std::string_view::npos) return true;
        }
        if (!stream_.eof()) throw devs::ModelError{fmt::format("cannot read {}: {}", name_, std::strerror(errno))};
        return false;
    }
    std::string_view next_cell() {
        std::string_view cell = rest_.substr(0, rest_.find('\t'));
        rest_.remove_prefix(std::min(cell.size() + 1, rest_.size()));
        cell.remove_prefix(std::min(cell.find_first_not_of(' '), cell.size()));
        return cell.substr(0, cell.find_last_not_of(' ') + 1);
    }
    std::string_view rest() const { return rest_; }

    double number(std::string_view cell, std::string_view what) const {
        double value = 0;
        const auto read = std::from_chars(cell.data(), cell.data() + cell.size(), value);
        if (read.ec != std::errc{} || read.ptr != cell.data() + cell.size() || !std::isfinite(value)) fail(what, cell);
        return value;
    }
    std::int64_t whole_number(std::string_view cell, std::string_view what, double most) const {
        const double value = number(cell, what);
        if (value < 0 || value > most || value != std::floor(value)) fail(what, cell);
        return static_cast<std::int64_t>(value);
    }
    [[noreturn]] void fail(std::string_view expected, std::string_view found) const {
        constexpr std::size_t longest_quote = 40;
        std::string quote{found.substr(0, longest_quote)};
        std::replace_if(
            quote.begin(), quote.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
        throw devs::ModelError{
            fmt::format("{}:{}: expected {}, found \"{}\"", name_, std::max(line_number_, 1), expected, quote)};
    }

private:
    std::string name_;
    std::ifstream stream_;
    std::string line_;
    std::string_view rest_;
    int line_number_ = 0;
};

/// Where two columns named PREFIXx and PREFIXy stand.
struct ColumnPair {
    std::size_t x;
    std::size_t y;
};

}  // namespace

std::vector<CaptureLine> read_capture(const std::filesystem::path& file) {
    constexpr double longest_us = 9e15;  // as nanoseconds, it still fits
    TabbedFile in{file};
    std::vector<CaptureLine> lines;
    while (in.next_line()) {
        const std::chrono::microseconds time{
            in.whole_number(in.next_cell(), "microseconds and a tab, as in an uncompressed capture", longest_us)};
        const std::string_view direction = in.next_cell();
        if (direction != "<" && direction != ">") in.fail("< or > and a tab", direction);
        lines.push_back({time, direction == "<", std::string{in.rest()}});
    }
    if (lines.empty()) in.fail("a datagram", "");
    return lines;
}

std::string to_text(const CaptureLine& line) {
    std::string datagram = line.datagram.substr(0, line.datagram.find('\0'));
    std::replace(datagram.begin(), datagram.end(), '\n', ' ');
    return fmt::format("{}\t{}\t{}\n", line.time.count(), line.from_server ? '<' : '>', datagram);
}

std::map<int, Truth> read_truth(const std::filesystem::path& file) {
    TabbedFile in{file};
    in.next_line();
    const std::string header{in.rest()};
    std::vector<std::string> names;
    while (!in.rest().empty()) names.emplace_back(in.next_cell());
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
    if (!cycle || !self) in.fail("the column names cycle, x and y, between tabs", header);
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

}  // namespace soccer
