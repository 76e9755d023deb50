#include <bench/percentiles.hpp>
#include <bench/report/chart.hpp>
#include <bench/report/results.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace bench {
namespace {

/// A row's name, taken apart: "route hops 8 3000 1000 --realtime" is "route hops N 3000 1000", 8 and "--realtime".
struct NameParts {
    std::string pattern;
    std::int64_t size = 0;
    std::string flags;

    explicit NameParts(const std::string& name) {
        const std::size_t flags_at = std::min(name.find(" --"), name.size());
        pattern = name.substr(0, flags_at);
        flags = name.substr(std::min(flags_at + 1, name.size()));
        const std::size_t size_at = pattern.find_first_of("0123456789");
        if (size_at == std::string::npos) return;
        const char* const first = pattern.data() + size_at;
        const char* const last = std::from_chars(first, pattern.data() + pattern.size(), size).ptr;
        pattern.replace(size_at, static_cast<std::size_t>(last - first), "N");
    }
};

template <class Item>
Item& find_or_add(std::vector<Item>& items, std::string Item::*name, Item fresh) {
    const auto found =
        std::find_if(items.begin(), items.end(), [&](const Item& item) { return item.*name == fresh.*name; });
    return found != items.end() ? *found : items.emplace_back(std::move(fresh));
}

void add_distribution(Panel& panel, std::string label, const Row& row, const std::string& prefix = {}) {
    Curve curve{std::move(label), {}, !prefix.empty()};
    for (std::size_t index = 0; index < percentiles.size(); ++index) {
        if (const auto value = row.find(prefix + std::string{percentiles[index].key}))
            curve.points.push_back({static_cast<double>(index), *value});
    }
    if (!curve.points.empty()) panel.curves.push_back(std::move(curve));
}

std::string caption_of(const Machine& machine) {
    return fmt::format("{}, {} cores; {}", machine.processor, machine.cores, machine.build);
}

}  // namespace

std::string plot_latencies(const Results& results) {
    std::vector<std::string> categories;
    categories.reserve(percentiles.size());
    for (const Percentile& percentile : percentiles) categories.emplace_back(percentile.label);
    std::vector<Panel> panels;
    for (const Row& row : results.rows) {
        if (!row.find("p50_us")) continue;
        const NameParts name{row.name};
        const auto is_relative = [&](const Row& other) {
            const NameParts other_name{other.name};
            return &other != &row && other_name.pattern == name.pattern && other_name.flags == name.flags;
        };
        const bool swept = std::any_of(results.rows.begin(), results.rows.end(), is_relative);
        Panel& panel = find_or_add(panels, &Panel::title,
                                   {swept ? name.pattern + ' ' + name.flags : row.name, "", "µs", categories});
        add_distribution(panel, swept ? fmt::format("N = {}", name.size) : row.parts.empty() ? "rtdevs" : "whole", row);
        add_distribution(panel, "bare baseline", row, "baseline_");
        for (const Row& part : row.parts) add_distribution(panel, part.name, part);
    }
    return draw_panels(panels, "Latency distributions", caption_of(results.machine));
}

std::string plot_scaling(const Results& results) {
    std::vector<Panel> panels;
    for (const Row& row : results.rows) {
        const NameParts name{row.name};
        const bool engine = row.find("transition_ns").has_value();
        Panel& panel =
            find_or_add(panels, &Panel::title, {name.pattern, "N", engine ? "ns for each internal transition" : "µs"});
        const auto add_point = [&](std::string_view key, std::string_view label, bool companion) {
            const std::optional<double> value = row.find(key);
            if (!value) return;
            Curve& curve =
                find_or_add(panel.curves, &Curve::label, {fmt::format("{} {}", label, name.flags), {}, companion});
            curve.points.push_back({static_cast<double>(name.size), *value});
        };
        add_point("transition_ns", "run", false);
        add_point("p50_us", "p50", false);
        add_point("p99_us", "p99", true);
    }
    for (Panel& panel : panels) {
        std::erase_if(panel.curves, [](const Curve& curve) { return curve.points.size() < 2; });
        for (Curve& curve : panel.curves)
            std::sort(curve.points.begin(), curve.points.end(), [](Point a, Point b) { return a.x < b.x; });
    }
    std::erase_if(panels, [](const Panel& panel) { return panel.curves.empty(); });
    return draw_panels(panels, "Scaling", caption_of(results.machine));
}

}  // namespace bench
