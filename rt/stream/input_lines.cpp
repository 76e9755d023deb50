#include <devs/error.hpp>
#include <devs/file/problems.hpp>
#include <devs/port.hpp>
#include <rt/stream/input_lines.hpp>
#include <rt/stream/json_line.hpp>

#include <fmt/format.h>

namespace rt {
namespace {

using devs::detail::quote;

/// The texts of a line's members; empty for one that it lacks.
struct InputMembers {
    std::string_view t, port, value;

    explicit InputMembers(std::string_view line) {
        for (JsonLine member{line}; member.next();) {
            const std::string_view key = member.key();
            std::string_view* text = key == "t" ? &t : key == "port" ? &port : key == "value" ? &value : nullptr;
            if (!text)
                throw devs::Error{fmt::format(R"(unknown key {}: a line has "t", "port" and "value")", quote(key))};
            if (!text->empty()) throw devs::Error{fmt::format("{} is given twice", quote(key))};
            *text = member.text();
        }
        if (port.empty() || value.empty())
            throw devs::Error{fmt::format("it has no \"{}\"", port.empty() ? "port" : "value")};
    }
};

template <class Read>
auto read_member(std::string_view kind, std::string_view name, Read read) {
    try {
        return read();
    } catch (const devs::Error& error) {
        throw devs::Error{fmt::format("{}\"{}\": {}", kind, name, error.what())};
    }
}

}  // namespace

InputLines::InputLines(const std::string& path, devs::Model& top, const devs::Registry& registry)
    : reader_{path}, registry_{registry} {
    for (devs::Port* port : top.ports(devs::Direction::input)) inputs_.emplace(port->name(), Input{port});
}

std::optional<InputLine> InputLines::read_or_refuse(std::optional<std::string_view> text) {
    if (!text) return std::nullopt;
    try {
        return read(*text);
    } catch (const devs::Error& error) {
        reader_.refuse(error.what());
    }
}

InputLine InputLines::read(std::string_view text) {
    const InputMembers members{text};
    std::optional<Time> time;
    if (!members.t.empty())
        check_order(time.emplace(read_member("", "t", [&] { return read_json_duration(members.t); })));
    std::string room;
    Input& input = input_named(read_member("", "port", [&] { return read_json_string(members.port, room); }));
    if (!input.form) input.form = &registry_.require(*input.port, devs::Codec::from_json, "--input");
    return {time, input.port, read_member("the value for ", input.port->name(), [&] {
                return read_json_message(members.value, *input.form);
            })};
}

InputLines::Input& InputLines::input_named(std::string_view name) {
    if (const auto found = inputs_.find(name); found != inputs_.end()) return found->second;
    std::vector<std::string_view> names;
    for (const auto& input : inputs_) names.push_back(input.first);
    throw devs::Error{fmt::format("the model has no input {}{}", quote(name), devs::detail::advice_on(name, names))};
}

void InputLines::check_order(Time time) {
    if (time < last_time_) {
        throw devs::Error{fmt::format("t may not decrease, but goes back from {} to {}",
                                      devs::format_seconds(last_time_), devs::format_seconds(time))};
    }
    if (std::exchange(last_time_, time) != time) lines_at_last_time_ = 0;
    if (++lines_at_last_time_ > max_lines_at_one_time)
        throw devs::Error{fmt::format("more than {} lines have the same t", max_lines_at_one_time)};
}

}  // namespace rt
