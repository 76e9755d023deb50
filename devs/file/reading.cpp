#include <devs/file/reading.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace devs::detail {

const Node* Reading::ask(std::string_view name) {
    const std::span<const Member> members = node_.members();
    for (std::size_t tried = 0; tried < members.size(); ++tried) {
        if (members[next_].key.text() == name) {
            used_[next_] = true;
            return &members[next_].value;
        }
        if (++next_ == members.size()) next_ = 0;
    }
    if (!members.empty() && std::find(absent_.begin(), absent_.end(), name) == absent_.end())
        absent_.emplace_back(name);
    return nullptr;
}

Params Reading::open_inner(const Node& node, std::string prefix) {
    const auto known = inner_.find(&node);
    return known != inner_.end() ? known->second
                                 : inner_.emplace(&node, open(context_, node, std::move(prefix))).first->second;
}

std::vector<Params> Reading::open_items(const Node& list, std::string_view name) {
    expect(list, Node::Kind::list, name, "a list");
    std::vector<Params> items;
    for (const Node& item : list.items()) {
        if (!expect(item, Node::Kind::object, name, "a list of objects")) continue;
        items.push_back(open_inner(item, fmt::format("{}[{}].", path(name), &item - list.items().data())));
    }
    return items;
}

void Reading::check_unknown_keys() {
    if (!read_as_list_) expect(node_, Node::Kind::object, "", "an object");
    const std::span<const Member> members = node_.members();
    std::vector<std::string_view> valid;
    if (!read_as_list_ && std::find(used_.begin(), used_.end(), false) != used_.end()) {
        valid.assign(absent_.begin(), absent_.end());
        for (std::size_t index = 0; index < members.size(); ++index) {
            if (used_[index]) valid.push_back(members[index].key.text());
        }
        for (std::size_t index = 0; index < members.size(); ++index) {
            const std::string_view key = members[index].key.text();
            if (!used_[index])
                report(members[index].key, fmt::format("unknown parameter {}{}", label(key), advice(key, valid)));
        }
    }
    for (const auto& inner : inner_) inner.second.check_unknown_keys();
}

std::string Reading::path(std::string_view name) const {
    return name.empty() ? prefix_.substr(0, prefix_.size() - 1) : prefix_ + std::string{name};
}

void Reading::report(const Node& place, std::string cause) const {
    if (context_->described) return;
    const std::string subject = context_->subject ? context_->subject() : "";
    if (context_->problems) return context_->problems->add(place, std::move(cause), subject);
    if (!context_->document) throw ModelError{cause};
    Problems problems{*context_->document};
    problems.add(place, std::move(cause), subject);
    problems.throw_if_any();
}

std::string Reading::advice(std::string_view unknown, const std::vector<std::string_view>& valid) const {
    return context_->problems ? context_->problems->advice(unknown, valid) : advice_on(unknown, valid);
}

bool Reading::expect(const Node& node, Node::Kind kind, std::string_view name, std::string_view wanted) {
    if (!node.is(kind)) refuse(name, node, fmt::format("must be {}", wanted));
    return node.is(kind);
}

void Reading::refuse(std::string_view name, const Node& node, std::string_view predicate) {
    report(node, fmt::format("{} {}", label(name), predicate));
    if (spoiled_.empty() || spoiled_.back() != name) spoiled_.emplace_back(name);
}

}  // namespace devs::detail
