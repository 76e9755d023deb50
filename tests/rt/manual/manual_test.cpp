#include <tests/support/scratch.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

/// Without their indentation.
Lines lines_in(std::istream&& stream) {
    Lines lines;
    for (std::string line; std::getline(stream, line);) lines.push_back(line.erase(0, line.find_first_not_of(' ')));
    return lines;
}

Lines lines_of(const fs::path& file) { return lines_in(std::ifstream{file}); }

std::vector<fs::path> files_in(const fs::path& folder, std::string_view extension) {
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator{folder}) {
        if (entry.path().extension() == extension) files.push_back(entry.path());
    }
    return files;
}

std::vector<fs::path> pages() {
    std::vector<fs::path> all = files_in("docs", ".md");
    all.emplace_back("README.md");
    return all;
}

/// A line `// ...` in the listing stands for any number of lines.
bool is_excerpt(Lines::const_iterator first, Lines::const_iterator last, const Lines& source) {
    auto position = source.begin();
    while (first != last) {
        const auto gap = std::find(first, last, "// ...");
        position = std::search(position, source.end(), first, gap);
        if (position == source.end()) return false;
        position += gap - first;
        first = gap == last ? last : gap + 1;
    }
    return true;
}

/// A line `...` stands for any number of lines.
bool matches(std::span<const std::string> expected, std::span<const std::string> printed) {
    if (expected.empty()) return printed.empty();
    if (expected[0] == "...")
        return matches(expected.subspan(1), printed) || (!printed.empty() && matches(expected, printed.subspan(1)));
    return !printed.empty() && expected[0] == printed[0] && matches(expected.subspan(1), printed.subspan(1));
}

bool mentions(const Lines& lines, const std::string& text) {
    return std::any_of(lines.begin(), lines.end(),
                       [&](const std::string& line) { return line.find(text) != line.npos; });
}

}  // namespace

TEST_CASE("every C++ listing is an excerpt of an example") {
    constexpr std::string_view marker = "<!-- listing: ";
    for (const fs::path& page : pages()) {
        const Lines lines = lines_of(page);
        for (auto line = lines.begin() + 1; line < lines.end(); ++line) {
            const bool marked = line[-1].starts_with(marker);
            if (!marked && *line != "```cpp") continue;
            INFO(page.string(), ":", line - lines.begin() + 1);
            CHECK(marked);
            if (!marked) continue;
            const std::string name = line[-1].substr(marker.size(), line[-1].find(" -->") - marker.size());
            CHECK(is_excerpt(line + 1, std::find(line + 1, lines.end(), "```"), lines_of("docs" / fs::path{name})));
        }
    }
}

TEST_CASE("every console session prints what the manual shows") {
    const auto ends_output = [](const std::string& line) { return line.starts_with("$ ") || line == "```"; };
    for (const fs::path& page : pages()) {
        const Lines lines = lines_of(page);
        if (!mentions(lines, "```console")) continue;
        const Scratch scratch;
        REQUIRE(scratch.run("mkdir docs; cp -r $CHECKOUT/docs/examples docs; cp -r $CHECKOUT/soccer .").code == 0);
        for (auto line = lines.begin(); (line = std::find(line, lines.end(), "```console")) != lines.end();) {
            for (++line; line->starts_with("$ ");) {
                const auto end = std::find_if(line + 1, lines.end(), ends_output);
                const std::string printed = scratch.run("exec 2>&1\n" + line->substr(2)).out;
                INFO(page.string(), ": ", *line, "\n", printed);
                CHECK(matches({line + 1, end}, lines_in(std::istringstream{printed})));
                line = end;
            }
        }
    }
}

TEST_CASE("every example is run") {
    Lines tests;
    for (const fs::path& page : pages()) {
        for (const std::string& line : lines_of(page)) {
            if (line.starts_with("$ ")) tests.push_back(line);
        }
    }
    for (const fs::path& file : files_in("tests", ".cpp")) {
        const Lines lines = lines_of(file);
        tests.insert(tests.end(), lines.begin(), lines.end());
    }
    for (const fs::path& example : files_in("docs/examples", ".cpp")) {
        INFO(example.string());
        CHECK((fs::exists(fs::path{example}.replace_extension(".out")) || mentions(tests, example.stem())));
    }
}

TEST_CASE("every link leads to a file, and the README lists every page") {
    const Lines readme = lines_of("README.md");
    for (const fs::path& page : pages()) {
        INFO(page.string());
        if (page != "README.md") CHECK(mentions(readme, "(" + page.string() + ")"));
        bool in_listing = false;
        for (const std::string& line : lines_of(page)) {
            in_listing ^= line.starts_with("```");
            for (auto at = line.find("]("); at != line.npos && !in_listing; at = line.find("](", at + 1)) {
                const std::string target = line.substr(at + 2, line.find_first_of("#)", at) - at - 2);
                INFO(target);
                if (!target.starts_with("http")) CHECK(fs::exists(page.parent_path() / target));
            }
        }
    }
}
