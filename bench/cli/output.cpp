#include <bench/cli/output.hpp>
#include <devs/error.hpp>
#include <rt/cli/run_files.hpp>
#include <rt/stream/background_writer.hpp>

#include <fmt/format.h>

#include <filesystem>

namespace bench {

void Output::declare(rt::cli::Command& command) {
    command.flag("--json", json, "Prints one JSON object in place of the table");
    command.option("--save", "FILE", save, "Also writes that JSON to a file, for compare and plot");
}

void Output::check(const std::vector<std::string>& inputs) const {
    if (!save) return;
    rt::cli::refuse_to_overwrite("--save", *save, inputs);
    if (save->empty() || std::filesystem::is_directory(*save) ||
        !is_directory(std::filesystem::absolute(*save).parent_path()))
        throw devs::ModelError{fmt::format("--save: \"{}\" does not name a file in an existing folder", *save)};
}

void Output::write(const Results& results, const std::string& closing) const {
    fmt::print("{}", json ? to_json(results) : to_text(results));
    if (!closing.empty()) fmt::print(json ? stderr : stdout, "{}{}", json ? "" : "\n", closing);
    if (save) write_file(*save, to_json(results));
}

void write_file(const std::string& path, const std::string& text) {
    rt::BackgroundWriter writer{{path, path}, rt::WhenFull::wait};
    writer.text() = text;
    writer.close();
}

}  // namespace bench
