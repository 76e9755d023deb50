#include <devs/error.hpp>
#include <devs/trace/export.hpp>
#include <rt/cli/commands.hpp>
#include <rt/cli/run_files.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

namespace rt::cli {
namespace {

struct ViewArguments {
    std::string trace;
    std::filesystem::path out;
    std::vector<std::string> paths;
    devs::Duration from{};
    devs::Duration until = devs::infinity;
};

std::string file_trouble(std::string_view action, const std::string& file) {
    return fmt::format("cannot {} \"{}\": {}", action, file, std::generic_category().message(errno));
}

void view_trace(const ViewArguments& arguments) {
    std::ifstream file;
    if (arguments.trace != "-") file.open(arguments.trace, std::ios::binary);
    if (!file) throw devs::ModelError{file_trouble("read", arguments.trace)};
    refuse_to_overwrite("-o", arguments.out.string(), {arguments.trace});
    devs::TraceReader trace{file.is_open() ? file : std::cin,
                            file.is_open() ? arguments.trace : "standard input",
                            {arguments.paths, devs::Time{arguments.from}, devs::Time{arguments.until}}};
    // Made whole first, so that a bad trace leaves an earlier page as it was.
    std::stringstream text;
    (arguments.out.extension() == ".json" ? devs::write_chrome_trace : devs::write_trace_page)(trace, text);
    if (trace.cut_short()) warn(fmt::format("{} ends in the middle of a line, which was left out", trace.name()));
    if (trace.events_read() == 0) warn(fmt::format("{} has no events to show", trace.name()));
    if (!text) throw devs::Error{"the result does not fit in memory: choose a part with --from, --until or --only"};

    std::ofstream out{arguments.out, std::ios::binary};
    if (!out) throw devs::ModelError{file_trouble("create", arguments.out.string())};
    const std::string whole = std::move(text).str();
    out.write(whole.data(), std::ssize(whole));
    out.close();
    if (!out) throw devs::Error{file_trouble("write", arguments.out.string())};
}

}  // namespace

void add_view(Program& program) {
    Command& command = program.command("view", "Turns a trace into a self-contained HTML page, or a Chrome trace");
    auto& arguments = command.keep<ViewArguments>();
    command.argument("TRACE", arguments.trace, "A JSON Lines trace from --trace; - is standard input");
    command.option("-o,--out", "PAGE", arguments.out, "The page to write; a .json is a Chrome trace, for Perfetto")
        .require();
    command.option("--only", "PATH", arguments.paths, "Takes only this component or port; may be repeated");
    command.option("--from", "DURATION", arguments.from, "Leaves out what came before");
    command.option("--until", "DURATION", arguments.until, "Leaves out what came after");
    command.action([&arguments] { view_trace(arguments); });
}

}  // namespace rt::cli
