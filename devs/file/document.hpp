#pragma once

#include <devs/params.hpp>

#include <charconv>
#include <deque>
#include <memory_resource>
#include <optional>

namespace devs::detail {

class Problems;
struct Member;

/// A JSON value that knows where it was written. Values never change, so one can be part of many trees.
struct Node {
    using Kind = Params::Kind;

    const char* at = nullptr;    ///< In the text of one of the document's sources.
    const void* data = nullptr;  ///< Characters, nodes or members.
    std::uint32_t size : 31 = 0;
    std::uint32_t unquoted : 1 = 0;  ///< From --set, where 12 or true may be meant as text.
    std::uint32_t length : 29 = 0;   ///< Of what was written.
    std::uint32_t kind_ : 3 = 0;

    Kind kind() const { return static_cast<Kind>(kind_); }
    bool is(Kind wanted) const { return kind() == wanted; }
    bool is_scalar() const { return kind() < Kind::list; }
    std::string_view written() const { return {at, length}; }
    /// A string's characters, or any other scalar as it was written.
    std::string_view text() const { return is_scalar() ? std::string_view{static_cast<const char*>(data), size} : ""; }
    std::span<const Node> items() const { return {static_cast<const Node*>(data), is(Kind::list) ? size : 0U}; }
    std::span<const Member> members() const;
    const Node* find(std::string_view key) const;
    std::vector<std::string_view> keys() const;
    /// Other content, which errors attribute to this node's place.
    Node with(Kind new_kind, const void* new_data, std::size_t new_size) const {
        return {at, new_data, static_cast<std::uint32_t>(new_size), 0, length, static_cast<std::uint32_t>(new_kind)};
    }
};

struct Member {
    Node key;
    Node value;
};

inline std::span<const Member> Node::members() const {
    return {static_cast<const Member*>(data), is(Kind::object) ? size : 0U};
}

inline constexpr Node no_members{nullptr, nullptr, 0, 0, 0, static_cast<std::uint32_t>(Node::Kind::object)};

/// `Node::length` can count this far.
inline constexpr std::size_t max_file_size = 500'000'000;

/// The texts that a model comes from, and the memory of their nodes.
class Document {
public:
    struct Source {
        std::string name;
        std::string text;
    };

    /// Keeps the text, without a byte order mark.
    std::string_view add_source(std::string name, std::string text);
    /// Parses the text of a source, or a part of one. Nothing after a mistake of syntax.
    std::optional<Node> parse(std::string_view text, Problems& problems);
    const std::deque<Source>& sources() const { return sources_; }

    /// New values, attributed to the place of another.
    Node make_scalar(const Node& place, Node::Kind kind, std::string_view text) {
        return place.with(kind, keep(text.data(), text.size()), text.size());
    }
    Node make_list(const Node& place, std::span<const Node> items) {
        return place.with(Node::Kind::list, keep(items.data(), items.size_bytes()), items.size());
    }
    Node make_object(const Node& place, std::span<const Member> members) {
        return place.with(Node::Kind::object, keep(members.data(), members.size_bytes()), members.size());
    }

private:
    const void* keep(const void* bytes, std::size_t count);

    std::deque<Source> sources_;
    std::pmr::monotonic_buffer_resource memory_;
};

/// On one line. Numbers stay as they were written.
void append_node(std::string& text, const Node& node, void (*append_value)(std::string&, std::string_view));
Json json_of(const Node& node);

std::string_view trimmed(std::string_view text);

template <class Number>
std::optional<Number> whole_text_as(std::string_view text) {
    Number number{};
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
    return result.ec == std::errc{} && result.ptr == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

/// Whether a double is whole, and small enough to have been read without rounding.
bool is_exact_whole(double number);

}  // namespace devs::detail
