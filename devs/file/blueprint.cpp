#include <devs/file/blueprint.hpp>

#include <fmt/format.h>

namespace devs::detail {

std::string Group::path_of(std::string_view part_name) const {
    std::string path = parent ? parent->path_of(name) + '.' : "";
    return path += part_name;
}

std::string Group::end_name(std::uint32_t terminal) const {
    const Terminal& end = terminals[terminal];
    std::string text;
    if (end.part != Terminal::own) (text += parts[end.part].name.text()) += '.';
    return text += end.name;
}

std::vector<std::string> Group::parts_meant_by(std::string_view part_name) const {
    if (part_named.contains(part_name)) return {std::string{part_name}};
    if (constexpr std::string_view all = "[*]"; part_name.ends_with(all)) part_name.remove_suffix(all.size());
    std::vector<std::string> copies;
    while (part_named.contains(element_name(part_name, copies.size())))
        copies.push_back(element_name(part_name, copies.size()));
    return copies;
}

void Group::report_unknown_part(const Node& place, std::string_view part_name, Problems& problems) const {
    if (part_named.contains(element_name(part_name, 0))) {
        return problems.add(place, fmt::format("{} is an array: add [*], [i] or a number", quote(part_name)));
    }
    std::vector<std::string_view> valid;
    for (std::size_t index = 0; index < parts.size() && problems.can_advise(); ++index) {
        // An array counts once, under its own name.
        const std::string_view known = parts[index].name.text();
        const std::string_view array = known.substr(0, known.find('['));
        if (valid.empty() || valid.back() != array) valid.push_back(array);
    }
    problems.add(place, fmt::format("unknown component {}{}", quote(part_name), problems.advice(part_name, valid)));
}

void Blueprint::count_couplings(std::size_t count, const Node& place, Problems& problems, std::size_t to_come) {
    if ((coupling_count += count) + to_come <= max_file_couplings) return;
    problems.add(place, fmt::format("the model passes the limit of {} couplings and ports", max_file_couplings));
    problems.throw_if_any();
}

std::string element_name(std::string_view array, std::size_t index) {
    std::string name{array};
    ((name += '[') += std::to_string(index)) += ']';
    return name;
}

}  // namespace devs::detail
