#include <devs/file/overrides.hpp>
#include <devs/json_text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace devs::detail {
namespace {

Node text_node(std::string_view text) {
    const auto size = static_cast<std::uint32_t>(text.size());
    return Node{text.data(), nullptr, 0, 0, size}.with(Node::Kind::text, text.data(), size);
}

std::optional<Node> override_value(std::string_view text, Document& document, Problems& problems) {
    if (trimmed(text).find_first_of("[{\"") == 0) return document.parse(text, problems);
    Problems ignored{document};
    std::optional<Node> value = document.parse(text, ignored);
    if (!value || value->written() != trimmed(text)) value = text_node(text);
    value->unquoted = true;
    return value;
}

}  // namespace

Overrides parse_overrides(const std::vector<std::string>& texts, Document& document, Problems& problems) {
    Overrides overrides;
    for (const std::string& given : texts) {
        const std::string_view text = document.add_source("--set", given);
        const std::string_view path = text.substr(0, text.find('='));
        std::vector<Node> keys;
        for (std::size_t start = 0; start <= path.size(); start += keys.back().size + 1) {
            keys.push_back(text_node(path.substr(start, path.find('.', start) - start)));
        }
        const bool has_gap = std::any_of(keys.begin(), keys.end(), [](const Node& key) { return key.size == 0; });
        if (path.size() == text.size() || has_gap || keys.size() > max_json_nesting) {
            problems.add(text_node(text), "write PATH.PARAM=VALUE, such as line.wait.time=2s");
        } else if (const auto value = override_value(text.substr(path.size() + 1), document, problems)) {
            overrides.push_back({document.make_list({}, keys).items(), *value});
        }
    }
    return overrides;
}

Node overridden(const Node& target, const Override& change, Document& document, Problems& problems) {
    if (change.keys.empty()) return change.value;
    const Node& key = change.keys.front();
    if (target.is(Node::Kind::list)) {
        std::vector<Node> items{target.items().begin(), target.items().end()};
        const auto index = whole_text_as<std::size_t>(key.text());
        if (!index || *index >= items.size()) {
            problems.add(key, fmt::format("{} is not a position in a list of {}, counted from 0", quote(key.text()),
                                          items.size()));
            return target;
        }
        items[*index] = overridden(items[*index], change.inner(), document, problems);
        return document.make_list(target, items);
    }
    std::vector<Member> members{target.members().begin(), target.members().end()};
    auto member =
        std::find_if(members.begin(), members.end(), [&](const Member& m) { return m.key.text() == key.text(); });
    if (member == members.end()) member = members.insert(member, {key, {}});
    member->value = overridden(member->value, change.inner(), document, problems);
    return document.make_object(target.is(Node::Kind::object) ? target : key, members);
}

OverrideRouter::OverrideRouter(const Overrides& overrides, Document& document, Problems& problems)
    : document_{document}, problems_{problems} {
    for (const Override& change : overrides) {
        std::string_view key = change.keys.front().text();
        if (constexpr std::string_view all = "[*]"; key.ends_with(all)) key.remove_suffix(all.size());
        entries_.emplace(key, Entry{change, entries_.size()});
    }
}

Node OverrideRouter::applied(std::string_view name, Node value) {
    if (entries_.empty()) return value;
    offered_.push_back(name);
    for (auto [entry, end] = entries_.equal_range(name); entry != end; ++entry) {
        // Where a component has this name too, a longer path leads into the component.
        const bool into_scalar =
            entry->second.change.keys.size() > 1 && value.is_scalar() && !value.is(Node::Kind::absent);
        if (into_scalar) continue;
        value = overridden(value, entry->second.change.inner(), document_, problems_);
        entry->second.used = true;
    }
    return value;
}

Overrides OverrideRouter::below(std::string_view component, std::string_view copy) {
    std::map<std::size_t, Override> in_order;
    for (const std::string_view name : {component, copy}) {
        for (auto [entry, end] = entries_.equal_range(name); entry != end; ++entry) {
            if (entry->second.change.keys.size() == 1) continue;
            in_order[entry->second.order] = entry->second.change.inner();
            entry->second.used = true;
        }
    }
    Overrides chosen;
    for (const auto& entry : in_order) chosen.push_back(entry.second);
    return chosen;
}

void OverrideRouter::report_unused(const Node& components) {
    for (const auto& [name, entry] : entries_) {
        if (entry.used || problems_.full()) continue;
        std::vector<std::string_view> valid = components.keys();
        valid.insert(valid.end(), offered_.begin(), offered_.end());
        const std::string_view array = name.substr(0, name.find('['));
        std::string cause;
        if (components.find(name)) {
            cause = fmt::format("{} is a component: name one of its parameters after a dot", quote(name));
        } else if (components.find(array)) {
            cause = fmt::format("{} has no such copy, or no parameter follows", quote(array));
        } else if (std::find(offered_.begin(), offered_.end(), name) != offered_.end()) {
            cause = fmt::format("parameter {} has no parts: set it as a whole", quote(name));
        } else {
            cause = fmt::format("unknown component or parameter {}{}", quote(name), problems_.advice(name, valid));
        }
        problems_.add(entry.change.keys.front(), std::move(cause));
    }
}

}  // namespace devs::detail
