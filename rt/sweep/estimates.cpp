#include <rt/sweep/estimates.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>

namespace rt::sweep {
namespace {

// The 97.5% point of Student's t: exact for few degrees of freedom, and then by Fisher's expansion, within 0.02%.
double student_t(std::uint64_t freedom) {
    constexpr std::array exact{12.706205, 4.302653, 3.182446, 2.776445, 2.570582};
    if (freedom <= exact.size()) return exact.at(freedom - 1);
    constexpr std::array by_power{1.959964, 2.372271, 2.822499, 2.555850, 1.589534};
    double t = 0;
    for (auto term = by_power.rbegin(); term != by_power.rend(); ++term) t = t / static_cast<double>(freedom) + *term;
    return t;
}

}  // namespace

Estimate detail::estimate(const devs::standard::Summary& samples) {
    const double error = samples.deviation / std::sqrt(static_cast<double>(samples.count));
    return {samples.count, samples.mean, samples.count < 2 ? NAN : student_t(samples.count - 1) * error};
}

std::string describe(const Study& study, const Outcome& outcome) {
    std::vector<std::string> names;
    std::size_t width = 0;
    for (const Column& column : study.columns)
        width = std::max(width, names.emplace_back(fmt::format("{}", fmt::join(column, "."))).size());

    std::string text = outcome.estimates.empty() ? "" : "Means, with 95% confidence intervals:\n";
    for (std::size_t point = 0; point < outcome.estimates.size(); ++point) {
        if (!study.grid.axes().empty()) text += fmt::format("{}\n", fmt::join(study.grid.settings(point), "  "));
        for (std::size_t column = 0; column < names.size(); ++column) {
            const Estimate& figure = outcome.estimates[point][column];
            if (figure.runs == 0) continue;
            text += fmt::format("  {:{}}  {:.6g}", names[column], width, figure.mean);
            text +=
                figure.runs == 1 ? "  (1 run)\n" : fmt::format(" ± {:.3g}  ({} runs)\n", figure.margin, figure.runs);
        }
    }
    return text;
}

}  // namespace rt::sweep
