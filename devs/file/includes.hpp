#pragma once

#include <devs/file/problems.hpp>
#include <devs/registry.hpp>

#include <filesystem>

namespace devs::detail {

struct SourceFile {
    std::filesystem::path path;
    bool embedded = false;
    /// Nothing if the text is not JSON.
    std::optional<Node> root;
    /// Its components are being expanded, so that including it now would close a cycle.
    bool open = false;
};

/// Finds files on disk or in the registry, and parses each once.
class Includes {
public:
    Includes(const Registry& registry, Document& document, Problems& problems)
        : registry_{registry}, document_{document}, problems_{problems} {}

    /// These three throw `ModelError` if there is no such file.
    SourceFile& top_file(const std::string& path);
    SourceFile& embedded(const std::string& name);
    SourceFile& included(const SourceFile& includer, std::string_view name);
    SourceFile& top_text(const std::string& name, std::string text);

private:
    SourceFile& on_disk(const std::filesystem::path& path);
    SourceFile& parse(SourceFile& file, std::string text);

    const Registry& registry_;
    Document& document_;
    Problems& problems_;
    std::map<std::string, SourceFile> on_disk_;  // By canonical path.
    std::map<std::string, SourceFile> embedded_;
    std::map<std::pair<const SourceFile*, std::string_view>, SourceFile*> resolved_;
};

}  // namespace devs::detail
