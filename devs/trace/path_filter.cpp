#include <devs/trace/path_filter.hpp>

#include <algorithm>

namespace devs {

bool path_matches(std::string_view pattern, std::string_view path) {
    constexpr std::size_t none = std::string_view::npos;
    std::size_t in_pattern = 0;
    std::size_t in_path = 0;
    // Only the last star is ever tried again, with one more letter.
    std::size_t after_star = none;
    std::size_t star_end = 0;
    while (in_pattern < pattern.size() || (in_path < path.size() && path[in_path] != '.')) {
        if (in_pattern < pattern.size() && pattern[in_pattern] == '*') {
            after_star = ++in_pattern;
            star_end = in_path;
        } else if (in_pattern < pattern.size() && in_path < path.size() && pattern[in_pattern] == path[in_path]) {
            ++in_pattern;
            ++in_path;
        } else if (after_star != none && star_end < path.size() && path[star_end] != '.') {
            in_pattern = after_star;
            in_path = ++star_end;
        } else {
            return false;
        }
    }
    return true;
}

bool passes_filter(const std::vector<std::string>& patterns, std::string_view model, std::string_view port) {
    if (patterns.empty()) return true;
    std::string path{model};
    if (!model.empty() && !port.empty()) path += '.';
    path += port;
    return std::any_of(patterns.begin(), patterns.end(),
                       [&](const std::string& pattern) { return path_matches(pattern, path); });
}

}  // namespace devs
