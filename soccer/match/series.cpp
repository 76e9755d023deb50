#include <soccer/match/series.hpp>

#include <devs/root_coordinator.hpp>
#include <soccer/match/statistics.hpp>

namespace soccer::match {
namespace {

/// Calls `take(column, figure)` for each figure of a match.
template <class Take>
void for_each_figure(const Statistics& match, Take take) {
    const auto take_both = [&](const char* name, double left, double right) {
        take({name, "left"}, left);
        take({name, "right"}, right);
    };
    const int difference = match.score.left - match.score.right;
    take({"goal_difference"}, difference);
    take_both("goals", match.score.left, match.score.right);
    take_both("wins", difference > 0, difference < 0);
    take_both("shots", match.shots.left, match.shots.right);
    take({"possession", "left"}, match.possession(Side::left));
    for (std::size_t kind = 0; kind < counted_calls.size(); ++kind)
        take({std::string{counted_calls[kind].name}}, match.calls[kind].left + match.calls[kind].right);
    take({"drop_balls"}, match.drop_balls);
}

rt::sweep::Figures play_for_figures(const devs::ModelFile& file, std::uint64_t seed) {
    const std::unique_ptr<devs::Coupled> model = file.build();
    devs::RootCoordinator root{*model, {.seed = seed}};
    Statistics statistics;
    root.on_output_slot(*model->find_port(devs::Direction::output, "Scene"),
                        [&](devs::Slot scene) { statistics.add(scene.as<Scene>()); });
    while (!statistics.finished) root.run_until(root.next_time());

    rt::sweep::Figures figures;
    for_each_figure(statistics, [&](const rt::sweep::Column&, double figure) { figures.push_back(figure); });
    return figures;
}

}  // namespace

void study_matches(rt::sweep::Study& study, const Fixture& fixture, const std::vector<std::string>& overrides,
                   const devs::Registry& registry) {
    const std::vector<std::string> common = match_overrides(fixture, overrides, registry);
    std::vector<devs::ModelFile> points;
    study.identity = "matches";
    for (std::size_t point = 0; point < study.grid.size(); ++point) {
        std::vector<std::string> settings = study.grid.settings(point);
        settings.insert(settings.begin(), common.begin(), common.end());
        study.identity += points.emplace_back(load_match(registry, settings).file).fingerprint();
    }
    for_each_figure({}, [&](const rt::sweep::Column& column, double) { study.columns.push_back(column); });
    study.run = [points = std::move(points)](const rt::sweep::Run& run) {
        return play_for_figures(points[run.point], run.seed);
    };
}

}  // namespace soccer::match
