#include <bench/report/chart.hpp>
#include <bench/report/table.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace bench {
namespace {

constexpr double panel_width = 380;
constexpr double plot_left = 64;
constexpr double plot_right = panel_width - 28;
constexpr double plot_top = 34;
constexpr double plot_bottom = 214;
constexpr double legend_top = plot_bottom + 52;
constexpr double legend_line = 16;
constexpr double heading_height = 56;
constexpr std::size_t panels_in_row = 3;

/// Mostly Okabe and Ito's, which colour-blind readers can tell apart.
constexpr std::array curve_colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00",
                                   "#56b4e9", "#000",    "#888",    "#8c510a"};

std::string xml_text(double x, double y, std::string_view style, std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        const bool control = static_cast<unsigned char>(c) < ' ';
        escaped += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : std::string(1, control ? ' ' : c);
    }
    return fmt::format("<text x='{:.1f}' y='{:.1f}' class='{}'>{}</text>\n", x, y, style, escaped);
}

std::string grid_line(double x1, double y1, double x2, double y2) {
    return fmt::format("<path class='grid' d='M{:.1f} {:.1f}L{:.1f} {:.1f}'/>\n", x1, y1, x2, y2);
}

/// Whole powers of ten around the values, laid from the pixel `from` to the pixel `to`.
class LogAxis {
public:
    LogAxis(const Panel& panel, double Point::*coordinate, double from, double to) : from_{from}, to_{to} {
        for (const Curve& curve : panel.curves) {
            for (const Point& point : curve.points) {
                low_ = std::min(low_, static_cast<int>(std::floor(exponent_of(point.*coordinate))));
                high_ = std::max(high_, static_cast<int>(std::ceil(exponent_of(point.*coordinate))));
            }
        }
        high_ = std::max(high_, low_ + 1);
    }

    double pixel(double value) const { return from_ + (to_ - from_) * (exponent_of(value) - low_) / (high_ - low_); }
    /// Calls `mark(pixel, label)`.
    template <class Mark>
    void for_each_tick(Mark mark) const {
        for (int exponent = low_; exponent <= high_; ++exponent) {
            const double value = std::pow(10, exponent);
            mark(pixel(value), exponent >= 6   ? readable(value / 1e6) + 'M'
                               : exponent >= 3 ? readable(value / 1e3) + 'k'
                                               : fmt::format("{:g}", value));
            if (high_ - low_ > 2 || exponent == high_) continue;
            for (const int multiple : {2, 5}) mark(pixel(multiple * value), fmt::format("{:g}", multiple * value));
        }
    }

private:
    static constexpr int least = -3;
    static constexpr int most = 12;

    static double exponent_of(double value) {
        return value > 0 ? std::clamp<double>(std::log10(value), least, most) : least;
    }

    double from_;
    double to_;
    int low_ = most;
    int high_ = least;
};

double height_of(const Panel& panel) {
    return legend_top + legend_line * std::ceil(static_cast<double>(panel.curves.size()) / 2) + 8;
}

std::string draw_panel(const Panel& panel) {
    const LogAxis x_axis{panel, &Point::x, plot_left, plot_right};
    const LogAxis y_axis{panel, &Point::y, plot_bottom, plot_top};
    const auto x_pixel = [&](double x) {
        if (panel.categories.empty()) return x_axis.pixel(x);
        return plot_left + (plot_right - plot_left) * x / static_cast<double>(panel.categories.size() - 1);
    };

    std::string svg = xml_text(plot_left, plot_top - 14, "title", panel.title);
    y_axis.for_each_tick([&](double y, const std::string& label) {
        svg += grid_line(plot_left, y, plot_right, y) + xml_text(plot_left - 6, y + 4, "end", label);
    });
    const auto mark_x = [&](double x, const std::string& label) {
        svg += grid_line(x, plot_top, x, plot_bottom) + xml_text(x, plot_bottom + 16, "middle", label);
    };
    if (panel.categories.empty()) x_axis.for_each_tick(mark_x);
    for (std::size_t i = 0; i < panel.categories.size(); ++i)
        mark_x(x_pixel(static_cast<double>(i)), panel.categories[i]);
    svg += xml_text((plot_left + plot_right) / 2, plot_bottom + 32, "middle", panel.x_label);
    svg +=
        "<g transform='rotate(-90)'>" + xml_text(-(plot_top + plot_bottom) / 2, 20, "middle", panel.y_label) + "</g>";

    std::size_t colours_used = 0;
    for (std::size_t index = 0; index < panel.curves.size(); ++index) {
        const Curve& curve = panel.curves[index];
        if (!curve.companion) ++colours_used;
        const double legend_x = plot_left + (index % 2 == 0 ? 0 : (plot_right - plot_left) / 2);
        const double legend_y = legend_top + legend_line * std::floor(static_cast<double>(index) / 2);
        std::string path;
        std::string dots;
        for (const Point& point : curve.points) {
            const double x = x_pixel(point.x);
            const double y = y_axis.pixel(point.y);
            path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', x, y);
            dots += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='2.5'><title>{}</title></circle>", x, y,
                                readable(point.y));
        }
        svg += fmt::format("<g fill='{0}'><path class='{1}' stroke='{0}' d='{2}M{3:.1f} {4:.1f}h20'/>{5}</g>\n",
                           curve_colours[(colours_used - 1) % curve_colours.size()],
                           curve.companion ? "curve dashed" : "curve", path, legend_x, legend_y - 4, dots);
        svg += xml_text(legend_x + 26, legend_y, "start", curve.label);
    }
    return svg;
}

}  // namespace

std::string draw_panels(const std::vector<Panel>& panels, const std::string& title, const std::string& subtitle) {
    if (panels.empty()) return {};
    std::string body;
    double top = heading_height;
    double bottom = top;
    for (std::size_t index = 0; index < panels.size(); ++index) {
        const auto column = static_cast<double>(index % panels_in_row);
        if (column == 0) top = bottom;
        bottom = std::max(bottom, top + height_of(panels[index]));
        body += fmt::format("<g transform='translate({} {})'>\n{}</g>\n", column * panel_width, top,
                            draw_panel(panels[index]));
    }
    const double width = panel_width * static_cast<double>(std::clamp<std::size_t>(panels.size(), 2, panels_in_row));
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}'>\n"
        "<style>text{{font:11px sans-serif;fill:#333}} .title{{font-weight:bold;font-size:13px}} "
        ".heading{{font-weight:bold;font-size:17px}} .end{{text-anchor:end}} .middle{{text-anchor:middle}} "
        ".grid{{stroke:#ddd}} .curve{{fill:none;stroke-width:2}} .dashed{{stroke-dasharray:4 3;stroke-width:1.2}}"
        "</style>\n<rect width='100%' height='100%' fill='#fff'/>\n{2}{3}{4}</svg>\n",
        width, bottom, xml_text(12, 26, "heading", title), xml_text(12, 44, "start", subtitle), body);
}

}  // namespace bench
