#include <bench/cli/output.hpp>
#include <bench/main.hpp>
#include <bench/suites.hpp>
#include <devs/error.hpp>
#include <rt/cli/commands.hpp>
#include <rt/cli/run_files.hpp>
#include <rt/stream/progress.hpp>

#include <fmt/format.h>

#include <filesystem>

namespace bench {
namespace {

struct MeasuringCall {
    std::vector<std::string> words;
    Settings settings;
    Output output;
};

void measure_rows(const MeasuringCall& call) {
    const Settings& settings = call.settings;
    if (settings.repeats < 1 || settings.repeats > 1000) throw devs::ModelError{"--repeats is from 1 to 1000"};
    std::string words;
    for (const std::string& word : call.words) words += (words.empty() ? "" : " ") + word;
    const std::vector<Request> requests = requests_for(words.empty() ? "table" : words, settings);
    call.output.check({settings.agent_file.value_or(""), settings.capture_file.value_or("")});

    Results results{this_machine()};
    rt::Progress progress;
    for (const Request& request : requests) {
        progress.show(static_cast<double>(results.rows.size()) / static_cast<double>(requests.size()), request.name());
        results.rows.push_back(request.measure());
    }
    progress.clear();
    call.output.write(results);
}

void add_measuring(rt::cli::Program& program, const devs::Registry& registry) {
    auto& call = program.keep<MeasuringCall>();
    call.settings.registry = &(program.keep<devs::Registry>() = rt::cli::with_sections(registry));
    program.argument("WHAT", call.words, "A suite, or a workload and its sizes, such as \"HI 200 200\": see \"list\"")
        .require(false);
    call.output.declare(program);
    program.option("--repeats", "N", call.settings.repeats, "Runs of each row (default 3)");
    for (const Flag& flag : flags)
        program.flag(std::string{flag.name}, call.settings.*flag.setting, std::string{flag.help});
    program.option("--agent", "FILE", call.settings.agent_file, "The model file for the agent row");
    program.option("--capture", "FILE", call.settings.capture_file, "The traffic for the agent row");
    program.action([&call] { measure_rows(call); });
}

void list_workloads() {
    fmt::print("Suites\n");
    for (const Suite& suite : all_suites()) fmt::print("  {:<10}{}\n", suite.name, suite.description);
    fmt::print("\nWorkloads, with the sizes that they have unless you give others\n");
    for (const Workload& workload : all_workloads()) {
        fmt::print("  {}", workload.name);
        for (const Parameter& parameter : workload.parameters) fmt::print(" {}={}", parameter.name, parameter.usual);
        fmt::print("\n      {}\n", workload.description);
    }
}

void add_compare(rt::cli::Program& program) {
    struct Call {
        std::string before;
        std::string after;
        std::optional<double> max_slowdown;
    };
    rt::cli::Command& command = program.command("compare", "Compares two saved runs");
    auto& call = command.keep<Call>();
    command.argument("BEFORE", call.before, "A file from --save or --json");
    command.argument("AFTER", call.after, "Another");
    command.option("--max-slowdown", "X", call.max_slowdown,
                   "Exits with 1 if a row's first figure is over X times worse");
    command.action([&call] {
        const Comparison comparison = compare(read_results(call.before), read_results(call.after));
        fmt::print("{}", comparison.text);
        if (call.max_slowdown && comparison.worst_slowdown > *call.max_slowdown) {
            throw devs::RunError{fmt::format("a row is {:.2f}x slower, which is past --max-slowdown {}",
                                             comparison.worst_slowdown, *call.max_slowdown)};
        }
    });
}

void add_plot(rt::cli::Program& program) {
    struct Call {
        std::string run;
        std::filesystem::path folder;
    };
    rt::cli::Command& command = program.command("plot", "Draws a saved run as RUN-latency.svg and RUN-scaling.svg");
    auto& call = command.keep<Call>();
    command.argument("RUN", call.run, "A file from --save or --json");
    command.option("-o,--out", "DIR", call.folder, "The folder for the pictures (default this one)");
    command.action([&call] {
        const Results results = read_results(call.run);
        const std::pair<std::string, std::string> pictures[]{{"-latency.svg", plot_latencies(results)},
                                                             {"-scaling.svg", plot_scaling(results)}};
        if (pictures[0].second.empty() && pictures[1].second.empty())
            throw devs::ModelError{fmt::format("{} has no latencies, and no workload at several sizes", call.run)};
        if (!call.folder.empty()) create_directories(call.folder);
        for (const auto& [ending, svg] : pictures) {
            if (svg.empty()) continue;
            const std::string path = (call.folder / std::filesystem::path{call.run}.stem()).string() + ending;
            rt::cli::refuse_to_overwrite("plot", path, {call.run});
            write_file(path, svg);
            fmt::print("{}\n", path);
        }
    });
}

}  // namespace

int main(int argc, const char* const* argv, const devs::Registry& registry) {
    rt::cli::Program program{argc > 0 ? std::filesystem::path{argv[0]}.filename().string() : "rtdevs-bench",
                             "Measures the engine, real-time latency and your own models on this machine"};
    add_measuring(program, registry);
    program.command("list", "Lists the suites and the workloads").action(list_workloads);
    add_model_command(program, registry);
    add_compare(program);
    add_plot(program);
    return program.run(argc, argv);
}

}  // namespace bench
