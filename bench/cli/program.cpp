#include <bench/main.hpp>
#include <bench/report/results.hpp>
#include <bench/suites.hpp>
#include <devs/error.hpp>

#include <fmt/core.h>

namespace bench {
namespace {

void add_measuring(rt::cli::Program& program, const devs::Registry& registry) {
    struct Arguments {
        std::vector<std::string> words;
        Settings settings;
        bool json = false;
    };
    auto& arguments = program.keep<Arguments>();
    arguments.settings.registry = &registry;
    program.argument("WHAT", arguments.words, "A suite, or a workload and its sizes: see \"list\"").require(false);
    for (const Flag& flag : flags)
        program.flag(std::string{flag.name}, arguments.settings.*flag.setting, std::string{flag.help});
    program.flag("--json", arguments.json, "Prints one JSON object in place of the table");
    program.action([&] {
        std::string words;
        for (const std::string& word : arguments.words) words += (words.empty() ? "" : " ") + word;
        Results results{this_machine()};
        for (const Request& request : requests_for(words.empty() ? "table" : words, arguments.settings))
            results.rows.push_back(request.measure());
        fmt::print("{}", arguments.json ? to_json(results) : to_text(results));
    });
}

}  // namespace

int main(int argc, const char* const* argv, const devs::Registry& registry) {
    rt::cli::Program program{"rtdevs-bench",
                             "Measures the engine, real-time latency and your own models on this machine"};
    add_measuring(program, registry);
    return program.run(argc, argv);
}

}  // namespace bench
