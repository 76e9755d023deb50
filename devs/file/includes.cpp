#include <devs/file/includes.hpp>

#include <fmt/format.h>

#include <fstream>

namespace devs::detail {
namespace {

[[noreturn]] void refuse_file(const std::filesystem::path& path, std::string_view cause) {
    throw ModelError{fmt::format("cannot read \"{}\": {}", path.string(), cause)};
}

bool is_there(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored);
}

std::string identity_of(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path canonical = std::filesystem::canonical(path, error);
    return error ? path.string() : canonical.string();
}

std::string read_model_file(const std::filesystem::path& path) {
    std::ifstream in{path, std::ios::binary};
    if (!in) refuse_file(path, std::generic_category().message(errno));
    std::error_code has_no_size;  // A pipe has none.
    const std::uintmax_t size = std::filesystem::file_size(path, has_no_size);
    std::string text;
    bool too_large = !has_no_size && size > max_file_size;
    if (!has_no_size && !too_large) text.reserve(size);
    std::vector<char> block(std::size_t{1} << 16);
    while (in && !too_large) {
        in.read(block.data(), std::ssize(block));
        too_large = text.append(block.data(), in.gcount()).size() > max_file_size;
    }
    if (too_large) refuse_file(path, fmt::format("it is larger than the limit of {} MB", max_file_size / 1'000'000));
    if (in.bad()) refuse_file(path, std::generic_category().message(errno));
    return text;
}

}  // namespace

SourceFile& Includes::top_file(const std::string& path) {
    return !is_there(path) && registry_.embedded().contains(path) ? embedded(path) : on_disk(path);
}

SourceFile& Includes::top_text(const std::string& name, std::string text) {
    // A built-in file includes built-in files, whatever lies in the working folder.
    const auto built_in = registry_.embedded().find(name);
    if (built_in != registry_.embedded().end() && built_in->second == text) return embedded(name);
    return parse(on_disk_[identity_of(name)] = {name}, std::move(text));
}

SourceFile& Includes::embedded(const std::string& name) {
    if (const auto known = embedded_.find(name); known != embedded_.end()) return known->second;
    const auto text = registry_.embedded().find(name);
    if (text == registry_.embedded().end()) refuse_file(name, "no such file is built in");
    return parse(embedded_[name] = {name, true}, text->second);
}

SourceFile& Includes::included(const SourceFile& includer, std::string_view name) {
    SourceFile*& file = resolved_[{&includer, name}];
    if (file) return *file;
    const std::filesystem::path path = includer.path.parent_path() / name;
    std::error_code ignored;
    if (includer.embedded && path.is_relative()) {
        const std::string beside = path.lexically_normal().generic_string();
        file = &embedded(registry_.embedded().contains(beside) ? beside : std::string{name});
    } else if (name.find('\0') == std::string_view::npos && std::filesystem::is_regular_file(path, ignored)) {
        file = &on_disk(path);
    } else if (registry_.embedded().contains(name)) {
        file = &embedded(std::string{name});
    } else if (is_there(path)) {
        refuse_file(path, "it is not a regular file");
    } else {
        std::vector<std::string> beside;
        for (const auto& entry : std::filesystem::directory_iterator{path.parent_path() / ".", ignored}) {
            if (entry.path().extension() == ".json") beside.push_back(entry.path().filename().string());
        }
        for (const auto& entry : registry_.embedded()) beside.push_back(entry.first);
        const auto nearest = nearest_name(path.filename().string(), {beside.begin(), beside.end()});
        refuse_file(path, nearest ? fmt::format("there is no such file; did you mean {}?", quote(*nearest))
                                  : "there is no such file");
    }
    return *file;
}

SourceFile& Includes::on_disk(const std::filesystem::path& path) {
    const std::string identity = identity_of(path);
    if (const auto known = on_disk_.find(identity); known != on_disk_.end()) return known->second;
    std::string text = read_model_file(path);
    return parse(on_disk_[identity] = {path}, std::move(text));
}

SourceFile& Includes::parse(SourceFile& file, std::string text) {
    file.root = document_.parse(document_.add_source(file.path.string(), std::move(text)), problems_);
    return file;
}

}  // namespace devs::detail
