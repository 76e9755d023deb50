#include <bench/cli/output.hpp>
#include <bench/main.hpp>
#include <bench/model/verdict.hpp>
#include <devs/error.hpp>
#include <devs/file/problems.hpp>
#include <rt/cli/commands.hpp>
#include <rt/cli/realtime_flags.hpp>
#include <rt/cli/run_files.hpp>
#include <rt/realtime_section.hpp>
#include <rt/stream/input_lines.hpp>
#include <rt/stream/json_line.hpp>

#include <fmt/format.h>

namespace bench {
namespace {

using namespace std::chrono_literals;

struct ModelCall {
    std::string model;
    std::vector<std::string> overrides;
    std::optional<std::string> input;
    std::optional<std::string> from;
    std::optional<std::string> to;
    double rate = 1000;
    std::optional<Duration> deadline;
    Duration length = 10s;
    std::uint32_t max_misses = 0;
    std::optional<Pairing> pairing;
    std::uint64_t seed = 0;
    rt::cli::RealtimeFlags flags;
    Output output;
};

const devs::Port& chosen_port(const devs::Model& model, devs::Direction direction,
                              const std::optional<std::string>& name) {
    const bool input = direction == devs::Direction::input;
    const std::vector<devs::Port*> ports = model.ports(direction);
    if (!name && ports.size() == 1) return *ports.front();
    if (const devs::Port* named = name ? model.find_port(direction, *name) : nullptr) return *named;
    const std::string_view option = input ? "--from" : "--to";
    const std::string_view kind = input ? "input" : "output";
    if (!name)
        throw devs::ModelError{
            fmt::format("{} must name one top-level {}: the model has {}", option, kind, ports.size())};
    std::vector<std::string_view> names;
    names.reserve(ports.size());
    for (const devs::Port* port : ports) names.emplace_back(port->name());
    throw devs::ModelError{fmt::format("{}: the model has no {} {}{}", option, kind, devs::detail::quote(*name),
                                       devs::detail::advice_on(*name, names))};
}

/// Reads no further than the run can use.
std::vector<ScriptLine> read_script(const std::string& path, const devs::LoadedModel& loaded, const devs::Port& from,
                                    std::int64_t inputs) {
    const devs::Registry& registry = loaded.file.registry();
    rt::InputLines lines{path, *loaded.model, registry};
    std::vector<ScriptLine> script;
    std::int64_t timed = 0;
    while (timed < inputs + most_warm_up) {
        std::optional<rt::InputLine> line = lines.await_line();
        if (!line) break;
        timed += line->port == &from;
        script.push_back({line->port->name(), &registry.require(*line->port, devs::Codec::copy, "--input"),
                          std::move(line->message)});
    }
    if (timed == 0)
        throw devs::ModelError{fmt::format("{} has no line for the input \"{}\"", lines.reader().name(), from.name())};
    return script;
}

std::vector<ScriptLine> counting_script(const devs::Registry& registry, const devs::Port& from) try {
    constexpr int highest = 1000;
    registry.require(from, devs::Codec::copy, "model");
    const devs::MessageForm& form = registry.require(from, devs::Codec::from_json, "model");
    std::vector<ScriptLine> script;
    for (int number = 1; number <= highest; ++number)
        script.push_back({from.name(), &form, rt::read_json_message(std::to_string(number), form)});
    return script;
} catch (const devs::ModelError&) {
    throw;
} catch (const devs::Error& error) {
    throw devs::ModelError{
        fmt::format("the input \"{}\" does not take 1, 2, 3... ({}): give --input FILE", from.name(), error.what())};
}

int judge_model(const ModelCall& call, const devs::Registry& registry) {
    if (call.rate < 0.01 || call.rate > 1e6)
        throw devs::ModelError{fmt::format("--rate is from 0.01 to 1000000, not {}", call.rate)};
    const Duration period = devs::seconds(1 / call.rate);
    const Duration deadline = call.deadline.value_or(period);
    if (deadline <= 0s || deadline > 1h) throw devs::ModelError{"--deadline is above zero, and at most 1h"};
    const auto inputs = static_cast<std::int64_t>(std::min(devs::to_seconds(call.length) * call.rate + 0.5, 1e18));
    if (inputs < 1 || call.length > 10'000h) throw devs::ModelError{"--for is at least one period, and at most 10000h"};

    const devs::LoadedModel loaded = devs::load_model(call.model, rt::cli::with_sections(registry), call.overrides);
    std::vector<std::string> sources = loaded.file.sources();
    if (call.input) sources.push_back(*call.input);
    call.output.check(sources);
    const devs::Port& from = chosen_port(*loaded.model, devs::Direction::input, call.from);
    Loop loop{
        loaded.file,
        rt::realtime_options(loaded.file),
        from.name(),
        chosen_port(*loaded.model, devs::Direction::output, call.to).name(),
        call.input ? read_script(*call.input, loaded, from, inputs) : counting_script(loaded.file.registry(), from),
        period,
        {deadline, call.pairing.value_or(Pairing::in_order)}};
    call.flags.apply(loop.options);
    loop.options.run.seed = call.seed;

    const Verdict verdict = judge(loop, inputs, call.max_misses);
    call.output.write({this_machine(), {verdict.row}}, verdict.text);
    return verdict.fits ? rt::cli::exit_success : rt::cli::exit_failure;
}

}  // namespace

void add_model_command(rt::cli::Program& program, const devs::Registry& registry) {
    rt::cli::Command& command = program.command("model", "Says whether a model of yours answers its input in time");
    auto& call = command.keep<ModelCall>();
    command.argument("FILE", call.model, "The model file");
    command.option("--input", "FILE", call.input,
                   "Lines as for \"rtdevs run\", sent round and round (default 1, 2, 3...)");
    command.option("--from", "PORT", call.from, "The input that is timed (default the only one)");
    command.option("--to", "PORT", call.to, "The output that answers it (default the only one)");
    command.option("--rate", "HZ", call.rate, "Inputs a second (default 1000)");
    command.option("--deadline", "DURATION", call.deadline, "A later answer is a miss (default one period)");
    command.option("--for", "DURATION", call.length, "How long to measure (default 10s)");
    command.option("--max-misses", "N", call.max_misses, "Exits with 1 past this many (default 0)");
    command.choice("--pairing", {"order", "next"}, call.pairing,
                   "An output answers the oldest input that waits (the default), or all that do");
    rt::cli::add_set_option(command, call.overrides);
    command.option("--seed", "N", call.seed, "Seeds every random stream (default 0)");
    call.flags.declare(command);
    call.output.declare(command);
    command.action([&call, &registry] { return judge_model(call, registry); });
}

}  // namespace bench
