#pragma once

#include <string>
#include <vector>

namespace bench {

struct Point {
    double x;
    double y;
};

struct Curve {
    std::string label;
    std::vector<Point> points;
    /// Drawn dashed, in the colour of the curve before it.
    bool companion = false;
};

/// The y axis is logarithmic. So is the x axis, unless it has `categories`, which x then indexes.
struct Panel {
    std::string title;
    std::string x_label;
    std::string y_label;
    std::vector<std::string> categories;
    std::vector<Curve> curves;
};

/// A grid of the panels as an SVG document; empty if there are none.
std::string draw_panels(const std::vector<Panel>& panels, const std::string& title, const std::string& subtitle);

}  // namespace bench
