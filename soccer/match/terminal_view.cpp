#include <soccer/match/terminal_view.hpp>

#include <soccer/match/commentary.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace soccer::match {
namespace {

// A character is about twice as tall as it is wide. The outer columns hold the goals.
constexpr int view_half_columns = 34;
constexpr int view_half_rows = 10;
constexpr int view_columns = 2 * view_half_columns + 5;
constexpr int view_rows = 2 * view_half_rows + 1;
constexpr int view_lines = view_rows + 2;

// Select Graphic Rendition parameters, from the palette of 256 colours.
constexpr std::array<std::string_view, 2> grass_styles{"0;38;5;151;48;5;28", "0;38;5;151;48;5;22"};
constexpr pitch::BySide<std::string_view> shirt_styles{"0;1;38;5;16;48;5;220", "0;1;38;5;231;48;5;33"};
constexpr std::string_view ball_style = "0;1;38;5;231;48;5;16";
constexpr int stripe_columns = 6;

class CharacterGrid {
public:
    static int column(double x) {
        return view_columns / 2 + static_cast<int>(std::lround(x / field::half_length * view_half_columns));
    }
    static int row(double y) {
        return view_half_rows + static_cast<int>(std::lround(y / field::half_width * view_half_rows));
    }

    /// What lies outside is drawn on the edge.
    void put(int at_column, int at_row, std::string_view glyph, std::string_view style = {}) {
        cells_[std::clamp(at_row, 0, view_rows - 1)][std::clamp(at_column, 0, view_columns - 1)] = {glyph, style};
    }

    /// `corners` go clockwise from the top left.
    void box(double x1, double x2, double half_height, const std::array<std::string_view, 4>& corners) {
        const int left = column(std::min(x1, x2));
        const int right = column(std::max(x1, x2));
        const int top = row(-half_height);
        const int bottom = row(half_height);
        for (int at = left; at <= right; ++at) {
            put(at, top, at == left ? corners[0] : at == right ? corners[1] : "─");
            put(at, bottom, at == left ? corners[3] : at == right ? corners[2] : "─");
        }
        for (int at = top + 1; at < bottom; ++at) {
            put(left, at, "│");
            put(right, at, "│");
        }
    }

    void append_to(std::string& out) const {
        for (const auto& line : cells_) {
            std::string_view current;
            for (int at = 0; at < view_columns; ++at) {
                const int stripe = (std::abs(at - view_columns / 2) + stripe_columns / 2) / stripe_columns;
                const std::string_view style = line[at].style.empty() ? grass_styles[stripe % 2] : line[at].style;
                if (style != current) out += fmt::format("\x1b[{}m", current = style);
                out += line[at].glyph;
            }
            out += "\x1b[0m\n";
        }
    }

private:
    struct Cell {
        std::string_view glyph = " ";
        std::string_view style;  // grass if empty
    };
    std::array<std::array<Cell, view_columns>, view_rows> cells_;
};

void draw_markings(CharacterGrid& grid, const ServerParams& server) {
    constexpr double end = field::half_length;
    constexpr double goal_depth = 3;
    constexpr int circle_step = 30;  // degrees
    for (int angle = 0; angle < 360; angle += circle_step) {
        const Vec2 point = Vec2::polar(field::centre_circle_radius, degrees(angle));
        grid.put(grid.column(point.x), grid.row(point.y), "·");
    }
    grid.box(-end, 0, field::half_width, {"┌", "┬", "┴", "└"});
    grid.box(0, end, field::half_width, {"┬", "┐", "┘", "┴"});
    grid.box(-end, field::penalty_area_length - end, field::penalty_area_half_width, {"├", "┐", "┘", "├"});
    grid.box(end - field::penalty_area_length, end, field::penalty_area_half_width, {"┌", "┤", "┤", "└"});
    grid.box(-end - goal_depth, -end, server.goal_width / 2, {"┌", "┤", "┤", "└"});
    grid.box(end, end + goal_depth, server.goal_width / 2, {"├", "┐", "┘", "├"});
}

void draw_play(CharacterGrid& grid, const pitch::Scene& scene) {
    constexpr std::string_view digits = "0123456789";
    for (const pitch::Player& player : scene.players) {
        if (!player.present) continue;
        const int column = grid.column(player.position.x);
        const int row = grid.row(player.position.y);
        const std::string_view style = shirt_styles[player.side()];
        if (player.unum() >= 10) grid.put(column - 1, row, "1", style);
        grid.put(column, row, digits.substr(player.unum() % 10, 1), style);
    }
    grid.put(grid.column(scene.ball.position.x), grid.row(scene.ball.position.y), "●", ball_style);
}

}  // namespace

std::string TerminalPitch::operator()(const pitch::Scene& scene) {
    for (const RefereeCall& call : scene.calls) {
        if (const std::string text = describe(call, scene); !text.empty()) news_ = clock_text(scene) + "  " + text;
    }
    CharacterGrid grid;
    draw_markings(grid, scene.server());
    draw_play(grid, scene);

    // Wrapping is off while drawing, so that a narrow window cuts the picture instead of scrolling it.
    std::string out = drawn_ ? fmt::format("\x1b[?7l\r\x1b[{}A", view_lines) : "\x1b[?7l";
    drawn_ = true;
    const int team_width = view_columns / 2 - 7;
    out += fmt::format("{:{}}\x1b[{}m {} \x1b[0;1m {:>3} - {:<3} \x1b[{}m {} \x1b[0m  {}\x1b[K\n", "",
                       team_width - scene.teams.left.size(), shirt_styles.left, scene.teams.left, scene.score.left,
                       scene.score.right, shirt_styles.right, scene.teams.right, clock_text(scene));
    grid.append_to(out);
    return out + fmt::format("  {}\x1b[K\n\x1b[?7h", news_);
}

std::string event_lines(const pitch::Scene& scene) {
    std::string lines;
    for (const RefereeCall& call : scene.calls) {
        const std::string text = describe(call, scene);
        if (!text.empty()) lines += fmt::format("{}  {}\n", clock_text(scene), text);
    }
    return lines;
}

}  // namespace soccer::match
