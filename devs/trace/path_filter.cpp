#include <devs/coupled.hpp>
#include <devs/file/problems.hpp>
#include <devs/trace/path_filter.hpp>

#include <algorithm>

namespace devs {

namespace {

/// Where the name ends, if all that is left of it from `at` is a subscript.
std::size_t end_of_subscript(std::string_view path, std::size_t at) {
    if (at == path.size() || path[at] != '[') return std::string_view::npos;
    const std::size_t end = std::min(path.find('.', at), path.size());
    return path[end - 1] == ']' ? end : std::string_view::npos;
}

}  // namespace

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
        } else if (const std::size_t end = end_of_subscript(path, in_path);
                   end != none && (in_pattern == pattern.size() || pattern[in_pattern] == '.')) {
            in_path = end;
        } else if (after_star != none && star_end < path.size() && path[star_end] != '.') {
            in_pattern = after_star;
            in_path = ++star_end;
        } else {
            return false;
        }
    }
    return true;
}

std::string advice_on_path(const Model& top, std::string_view path) {
    const Model* known = &top;
    for (std::size_t dot = path.find('.'); dot != std::string_view::npos && known->as_coupled(); dot = path.find('.')) {
        const Model* inner = known->as_coupled()->find(path.substr(0, dot));
        if (!inner) break;
        known = inner;
        path.remove_prefix(dot + 1);
    }
    std::vector<std::string_view> names;
    if (const Coupled* coupled = known->as_coupled()) {
        for (const Model* component : coupled->components()) names.emplace_back(component->name());
    }
    for (const Port* port : known->ports()) names.emplace_back(port->name());
    return detail::advice_on(path.substr(0, path.find('.')), names);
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
