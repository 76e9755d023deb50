#include <soccer/match/match_files.hpp>

#include <devs/error.hpp>
#include <rt/cli/run_files.hpp>

#include <fmt/format.h>

namespace soccer::match {
namespace {

std::filesystem::path prepared_folder(const std::filesystem::path& folder, const std::vector<std::string>& in_use) {
    for (const std::string_view name : {log_name, page_name})
        rt::cli::refuse_to_overwrite("--out", folder / name, in_use);
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error)
        throw devs::ModelError{fmt::format("cannot make the folder \"{}\": {}", folder.string(), error.message())};
    return folder;
}

rt::platform::OutputFile match_output(const std::filesystem::path& file) {
    return {file, fmt::format("\"{}\"", file.string())};
}

}  // namespace

MatchFiles::MatchFiles(const std::filesystem::path& folder, std::uint64_t seed, const std::vector<std::string>& in_use)
    : folder_{prepared_folder(folder, in_use)},
      log_file_{match_output(folder_ / log_name), rt::WhenFull::wait},
      page_file_{match_output(folder_ / page_name), rt::WhenFull::wait},
      page_{seed} {}

void MatchFiles::add(const pitch::Scene& scene) {
    scene_ = scene;
    log_.append(log_file_.text(), scene);
    log_file_.commit();
}

void MatchFiles::close() {
    page_file_.text() = page_.html();
    page_file_.close();
    log_file_.close();
}

}  // namespace soccer::match
