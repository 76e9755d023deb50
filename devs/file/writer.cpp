#include <devs/file/writer.hpp>
#include <devs/json_text.hpp>

namespace devs::detail {
namespace {

// Parameters are already put in, so a "${" that is left must not be read as another.
void append_literal(std::string& text, std::string_view value) {
    if (value.find("${") == std::string_view::npos) return append_json_string(text, value);
    std::string escaped;
    for (std::size_t at = 0; at < value.size(); ++at) {
        if (value.substr(at, 2) == "${") escaped += '$';
        escaped += value[at];
    }
    append_json_string(text, escaped);
}

class ModelWriter {
public:
    std::string write(const Group& top, std::span<const Member> sections) && {
        write_group(top, sections);
        return std::move(text_ += '\n');
    }

private:
    void open(char bracket) {
        text_ += bracket;
        ++depth_;
        empty_ = true;
    }
    void close(char bracket) {
        --depth_;
        if (!std::exchange(empty_, false)) new_line();
        text_ += bracket;
    }
    void new_line() {
        // Deeper lines stay at this indent, so that the text grows no faster than the model.
        constexpr std::size_t deepest_indent = 32;
        (text_ += '\n').append(2 * std::min(depth_, deepest_indent), ' ');
    }
    void next_item() {
        if (!std::exchange(empty_, false)) text_ += ',';
        new_line();
    }
    void next_key(std::string_view key) {
        next_item();
        append_json_string(text_, key);
        text_ += ": ";
    }
    template <class Names>
    void write_names(const Names& names) {
        text_ += '[';
        const char* separator = "";
        for (const auto& name : names) append_literal(text_ += std::exchange(separator, ", "), name);
        text_ += ']';
    }

    void write_group(const Group& group, std::span<const Member> sections) {
        open('{');
        write_ports(group, "inputs", Direction::input);
        write_ports(group, "outputs", Direction::output);
        next_key("components");
        open('{');
        for (const Part& part : group.parts) {
            next_key(part.name.text());
            part.group ? write_group(*part.group, {}) : write_registered(part);
        }
        close('}');
        write_links(group);
        if (group.select) {
            next_key("select");
            write_names(*group.select);
        }
        for (const Member& section : sections) {
            next_key(section.key.text());
            append_node(text_, section.value, append_literal);
        }
        close('}');
    }
    void write_ports(const Group& group, std::string_view key, Direction direction) {
        std::vector<std::string_view> names;
        for (const Terminal& port : std::span{group.terminals}.first(group.own_types.size())) {
            if (port.direction == direction) names.push_back(port.name);
        }
        if (names.empty()) return;
        next_key(key);
        write_names(names);
    }
    void write_registered(const Part& part) {
        append_literal(text_ += R"({"type": )", part.type->name);
        if (part.params.size != 0) append_node(text_ += R"(, "params": )", part.params, append_literal);
        if (part.activities.size != 0) append_node(text_ += R"(, "activities": )", part.activities, append_literal);
        text_ += '}';
    }
    // The links are in the order of their sets.
    void write_links(const Group& group) {
        std::optional<std::size_t> open_set;
        const auto own = [&](std::uint32_t terminal) { return group.terminals[terminal].part == Terminal::own; };
        for (const Link& link : group.links) {
            if (const std::size_t set = Group::set_of(own(link.from), own(link.to)); set != open_set) {
                if (std::exchange(open_set, set)) close(']');
                next_key(coupling_sets.at(set));
                open('[');
            }
            next_item();
            write_names(std::array{group.end_name(link.from), group.end_name(link.to)});
        }
        if (open_set) close(']');
    }

    std::string text_;
    std::size_t depth_ = 0;
    bool empty_ = true;  // Nothing stands in the innermost bracket yet.
};

}  // namespace

std::string write_model(const Blueprint& blueprint, std::span<const Member> sections) {
    return ModelWriter{}.write(blueprint.top(), sections);
}

}  // namespace devs::detail
