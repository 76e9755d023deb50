#include <devs/error.hpp>
#include <devs/json.hpp>
#include <devs/model_file.hpp>
#include <devs/root_coordinator.hpp>
#include <rt/stream/input_lines.hpp>
#include <rt/sweep/model_study.hpp>

#include <fmt/format.h>

#include <unordered_map>

namespace rt::sweep {
namespace {

struct OutputSum {
    std::uint64_t messages = 0;
    std::uint64_t numbers = 0;
    long double total = 0;

    void add(const devs::Json& value) {
        const auto mean = value.find("mean");
        const devs::Json& number = mean != value.end() ? *mean : value;
        if (!number.is_number() && !number.is_boolean()) return;
        ++numbers;
        total += number.is_boolean() ? number.get<bool>() : number.get<double>();
    }
};

struct TimedInput {
    Time time;
    std::string port;
    devs::Value message;
};

struct LoadedPoints {
    std::vector<devs::ModelFile> files;
    std::vector<TimedInput> inputs;
    /// A parameter may add outputs, so these are the outputs of any point.
    std::unordered_map<std::string, std::size_t> outputs;
};

// Returns a digest of the lines.
std::uint64_t read_inputs(const ModelRuns& runs, const devs::LoadedModel& loaded, std::vector<TimedInput>& inputs) {
    const devs::Registry& registry = loaded.file.registry();
    InputLines lines{*runs.input, *loaded.model, registry};
    devs::Random digest;
    while (std::optional<InputLine> line = lines.await_line()) {
        if (!line->time) lines.reader().refuse("it has no \"t\"");
        if (*line->time > Time{runs.until}) break;
        std::string text = devs::format_seconds(*line->time) + line->port->name();
        const devs::MessageForm& form = registry.require(*line->port, devs::Codec::copy, "--input in a sweep");
        if (form.append_json) form.append_json(line->message.slot(), text);
        digest = digest.derive(text);
        inputs.push_back({*line->time, line->port->name(), std::move(line->message)});
    }
    return digest();
}

void feed(devs::RootCoordinator& root, const TimedInput& input, const devs::Registry& registry) {
    devs::Port* port = root.model().find_port(devs::Direction::input, input.port);
    if (port == nullptr || port->type() != input.message.type())
        throw devs::ModelError{fmt::format("the input \"{}\" is not as at the grid's first point", input.port)};
    root.run_before(input.time);
    root.inject_value(*port, registry.form(port->type())->copy(input.message.slot()));
}

Figures run_model(const LoadedPoints& points, const Run& run, devs::Time until) {
    const devs::ModelFile& file = points.files[run.point];
    const std::unique_ptr<devs::Coupled> model = file.build();
    std::vector<OutputSum> sums(points.outputs.size());
    devs::RootCoordinator root{*model, {.seed = run.seed}};
    for (const devs::Port* port : model->ports(devs::Direction::output)) {
        OutputSum& sum = sums[points.outputs.at(port->name())];
        root.on_output_slot(*port, [&sum, form = file.registry().form(port->type())](devs::Slot message) {
            ++sum.messages;
            if (form != nullptr && form->to_json) sum.add(form->to_json(message));
        });
    }
    for (const TimedInput& input : points.inputs) feed(root, input, file.registry());
    root.run_until(until);

    Figures figures;
    for (const OutputSum& sum : sums) {
        figures.push_back(static_cast<double>(sum.messages));
        figures.push_back(sum.numbers == 0 ? NAN : static_cast<double>(sum.total / sum.numbers));
    }
    return figures;
}

}  // namespace

void study_model(Study& study, const ModelRuns& runs, const devs::Registry& registry) {
    // Every point is loaded now, so that a mistake shows at once and a later edit of the file changes no result.
    const auto points = std::make_shared<LoadedPoints>();
    study.identity = devs::format_seconds(runs.until);
    for (std::size_t point = 0; point < study.grid.size(); ++point) {
        std::vector<std::string> overrides = runs.overrides;
        for (std::string& setting : study.grid.settings(point)) overrides.push_back(std::move(setting));
        const devs::LoadedModel loaded = devs::load_model(runs.file, registry, overrides);
        for (const devs::Port* port : loaded.model->ports(devs::Direction::output)) {
            if (!points->outputs.emplace(port->name(), points->outputs.size()).second) continue;
            for (const char* figure : {"count", "mean"}) study.columns.push_back({"outputs", port->name(), figure});
        }
        if (point == 0 && runs.input) study.identity += std::to_string(read_inputs(runs, loaded, points->inputs));
        study.identity += loaded.file.fingerprint();
        points->files.push_back(loaded.file);
    }
    study.run = [points, until = Time{runs.until}](const Run& run) { return run_model(*points, run, until); };
}

}  // namespace rt::sweep
