#include <devs/error.hpp>
#include <rt/platform/descriptor.hpp>
#include <rt/sweep/progress_file.hpp>

#include <fmt/format.h>

#include <filesystem>

namespace rt::sweep::detail {
namespace {

std::string progress_path(const std::string& results) { return results + ".progress"; }

bool has_content(const std::string& path) {
    return std::filesystem::is_regular_file(path) && !std::filesystem::is_empty(path);
}

// Returns the length of the sound part. What follows, such as a line cut short by a kill, is run again.
std::size_t read_progress(const std::string& path, const Study& study, std::map<std::uint64_t, Result>& finished) {
    std::ifstream file{path, std::ios::binary};
    std::string line;
    if (!std::getline(file, line) || line != signature(study)) {
        throw devs::ModelError{fmt::format(
            "{} belongs to an unfinished sweep with another model or other arguments; finish that one, remove its "
            "files, or write to another name",
            path)};
    }
    std::size_t length = line.size() + 1;
    try {
        while (std::getline(file, line) && !file.eof()) {
            Result result = result_from(line);
            if (result.index >= study.size() || result.figures.size() != study.columns.size()) break;
            finished[result.index] = std::move(result);
            length += line.size() + 1;
        }
    } catch (const std::exception&) {
        return length;
    }
    return length;
}

}  // namespace

void check_files_are_new(const Settings& settings) {
    if (!settings.out.empty() && has_content(progress_path(settings.out))) return;
    for (const std::string& path : {settings.out, settings.summary}) {
        if (has_content(path))
            throw devs::ModelError{
                fmt::format("{} exists, and is no unfinished sweep; remove it, or write to another name", path)};
    }
}

ProgressFile::ProgressFile(const std::string& results, const Study& study, std::map<std::uint64_t, Result>& finished)
    : path_{progress_path(results)} {
    const bool resuming = has_content(path_);
    if (resuming) std::filesystem::resize_file(path_, read_progress(path_, study, finished));
    file_.open(path_, std::ios::binary | std::ios::app);
    if (!file_) throw devs::ModelError{fmt::format("cannot write {}: {}", path_, platform::error_text(errno))};
    if (!resuming) file_ << signature(study) << '\n';
    flush();
}

void ProgressFile::flush() {
    if (!file_.flush()) platform::fail_to("write " + path_);
}

void ProgressFile::remove() { std::filesystem::remove(path_); }

}  // namespace rt::sweep::detail
