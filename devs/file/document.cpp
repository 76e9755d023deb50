#include <devs/file/document.hpp>
#include <devs/file/problems.hpp>
#include <devs/json.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace devs::detail {
namespace {

/// Shows how far the parser has read, which its SAX interface does not tell.
struct WatchedIterator {
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;
    using iterator_category = std::input_iterator_tag;

    const char& operator*() const { return *at; }
    WatchedIterator& operator++() {
        *read_to = ++at;
        return *this;
    }
    bool operator==(const WatchedIterator& other) const { return at == other.at; }

    const char* at;
    const char** read_to;
};

/// The parser's SAX handler. Values wait on a stack until their list or object ends.
class TreeBuilder {
public:
    using Kind = Node::Kind;

    TreeBuilder(Document& document, std::string_view text, Problems& problems)
        : document_{document}, problems_{problems}, text_{text}, done_to_{text.data()}, read_to_{text.data()} {}

    std::optional<Node> build() {
        const WatchedIterator begin{text_.data(), &read_to_};
        const WatchedIterator end{text_.data() + text_.size(), &read_to_};
        if (!Json::sax_parse(begin, end, this, Json::input_format_t::json, true, true)) return std::nullopt;
        // The parser takes a null byte for the end of the text.
        if (const std::size_t null = text_.find('\0'); null != std::string_view::npos) {
            problems_.add(place(text_.data() + null, 1), "a null byte cannot stand in a file");
        }
        return stack_.front();
    }

    bool null() { return add(token(Kind::null)); }
    bool boolean(bool /*value*/) { return add(token(Kind::boolean)); }
    bool number_integer(std::int64_t /*value*/) { return add(token(Kind::number)); }
    bool number_unsigned(std::uint64_t /*value*/) { return add(token(Kind::number)); }
    bool number_float(double /*value*/, const std::string& /*text*/) { return add(token(Kind::number)); }
    bool binary(Json::binary_t& /*value*/) { return false; }
    bool key(std::string& value) { return string(value); }
    bool string(std::string& value) {
        const Node node = token(Kind::text);
        const bool escaped = value.size() + 2 != node.length;
        return add(escaped ? document_.make_scalar(node, Kind::text, value)
                           : node.with(Kind::text, node.at + 1, value.size()));
    }
    bool start_array(std::size_t /*size*/) { return open(); }
    bool start_object(std::size_t /*size*/) { return open(); }
    bool end_array() {
        const std::span<const Node> items = close();
        return replace_open(document_.make_list(stack_[open_.back()], items));
    }
    bool end_object() {
        const std::span<const Node> nodes = close();
        members_.clear();
        for (std::size_t index = 0; index < nodes.size(); index += 2)
            members_.push_back({nodes[index], nodes[index + 1]});
        drop_duplicate_keys();
        return replace_open(document_.make_object(stack_[open_.back()], members_));
    }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const std::exception& error) {
        std::string_view cause = cause_of(error);
        if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos) cause.remove_prefix(dash + 3);
        const char* start = next_token();
        const std::string_view rest = text_.substr(start - text_.data());
        const std::string_view skipped{done_to_, start};
        if ((rest.starts_with(']') || rest.starts_with('}')) && skipped.starts_with(',')) {
            problems_.add(place(done_to_, start + 1 - done_to_), "a comma cannot follow the last item");
        } else if (text_.find_first_not_of(" \t\r\n") == std::string_view::npos) {
            problems_.add(place(start, 0), "the file is empty");
        } else {
            problems_.add(place(start, std::min(rest.find('\n'), rest.size())),
                          fmt::format("this is not JSON: {}", cause.substr(0, cause.find("; last read"))));
        }
        return false;
    }

private:
    static Node place(const char* at, std::size_t length) { return {at, at, 0, 0, static_cast<std::uint32_t>(length)}; }

    // Steps over what the parser reports nothing for: blanks, separators and comments.
    const char* next_token() const {
        std::size_t at = done_to_ - text_.data();
        while (at < text_.size()) {
            const char c = text_[at];
            if (c == ' ' || c == ',' || c == ':' || c == '\n' || c == '\r' || c == '\t') {
                ++at;
            } else if (c == '/' && text_.substr(at, 2) == "//") {
                at = std::min(text_.find_first_of("\r\n", at), text_.size());
            } else if (c == '/' && text_.substr(at, 2) == "/*" && text_.find("*/", at + 2) != std::string_view::npos) {
                at = text_.find("*/", at + 2) + 2;
            } else {
                break;
            }
        }
        return std::min(text_.data() + at, std::max(read_to_ - 1, done_to_));
    }
    Node token(Kind kind) {
        const char* start = next_token();
        done_to_ = read_to_;
        // The parser reads one character past a number.
        if (kind == Kind::number && (done_to_[-1] < '0' || done_to_[-1] > '9')) --done_to_;
        return place(start, done_to_ - start).with(kind, start, done_to_ - start);
    }
    bool add(const Node& node) {
        stack_.push_back(node);
        return true;
    }
    bool open() {
        open_.push_back(stack_.size());
        add(token(Kind::list));
        if (open_.size() <= max_json_nesting) return true;
        problems_.add(stack_.back(), fmt::format("lists and objects nest more than {} deep", max_json_nesting));
        return false;
    }
    std::span<const Node> close() {
        done_to_ = read_to_;
        Node& container = stack_[open_.back()];
        container.length = static_cast<std::uint32_t>(done_to_ - container.at);
        return std::span{stack_}.subspan(open_.back() + 1);
    }
    bool replace_open(const Node& container) {
        stack_.resize(open_.back());
        open_.pop_back();
        return add(container);
    }
    void drop_duplicate_keys() {
        if (members_.size() < 2) return;
        // An open hash table of positions, counted from 1.
        seen_.assign(std::bit_ceil(2 * members_.size()), 0);
        const std::size_t mask = seen_.size() - 1;
        std::uint32_t kept = 0;
        for (const Member& member : members_) {
            const std::string_view key = member.key.text();
            std::size_t at = std::hash<std::string_view>{}(key)&mask;
            while (seen_[at] != 0 && members_[seen_[at] - 1].key.text() != key) at = (at + 1) & mask;
            if (seen_[at] != 0) {
                problems_.add(member.key, fmt::format("duplicate key {}", quote(key)));
                continue;
            }
            members_[kept] = member;
            seen_[at] = ++kept;
        }
        members_.resize(kept);
    }

    Document& document_;
    Problems& problems_;
    std::string_view text_;
    const char* done_to_;  // The end of the last token.
    const char* read_to_;
    std::vector<Node> stack_;
    std::vector<std::size_t> open_;
    std::vector<Member> members_;
    std::vector<std::uint32_t> seen_;
};

}  // namespace

const Node* Node::find(std::string_view key) const {
    for (const Member& member : members()) {
        if (member.key.text() == key) return &member.value;
    }
    return nullptr;
}

std::vector<std::string_view> Node::keys() const {
    std::vector<std::string_view> all;
    for (const Member& member : members()) all.push_back(member.key.text());
    return all;
}

std::string_view Document::add_source(std::string name, std::string text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    sources_.push_back({std::move(name), std::move(text)});
    return sources_.back().text;
}

std::optional<Node> Document::parse(std::string_view text, Problems& problems) {
    if (text.size() > max_file_size) {
        problems.add({text.data()},
                     fmt::format("the file is larger than the limit of {} MB", max_file_size / 1'000'000));
    } else if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        problems.add({text.data()}, "the file is in UTF-16: save it as UTF-8");
    } else {
        return TreeBuilder{*this, text, problems}.build();
    }
    return std::nullopt;
}

const void* Document::keep(const void* bytes, std::size_t count) {
    if (count == 0) return nullptr;
    return std::memcpy(memory_.allocate(count, alignof(Node)), bytes, count);
}

void append_node(std::string& text, const Node& node, void (*append_value)(std::string&, std::string_view)) {
    if (node.is(Node::Kind::text)) return append_value(text, node.text());
    if (node.is_scalar()) {
        text += node.text();
        return;
    }
    text += node.is(Node::Kind::list) ? '[' : '{';
    const char* separator = "";
    for (const Node& item : node.items()) append_node(text += std::exchange(separator, ", "), item, append_value);
    for (const Member& member : node.members()) {
        append_json_string(text += std::exchange(separator, ", "), member.key.text());
        append_node(text += ": ", member.value, append_value);
    }
    text += node.is(Node::Kind::list) ? ']' : '}';
}

Json json_of(const Node& node) {
    std::string text;
    append_node(text, node, append_json_string);
    return parse_json(text);
}

std::string_view trimmed(std::string_view text) {
    const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty() && blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && blank(text.back())) text.remove_suffix(1);
    return text;
}

bool is_exact_whole(double number) { return std::abs(number) < 0x1p53 && number == std::trunc(number); }

}  // namespace devs::detail
