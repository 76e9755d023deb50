#include <devs/file/expression.hpp>

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace devs::detail {
namespace {

/// Evaluates by recursive descent.
class Calculator {
public:
    Calculator(std::string_view text, const Scope& scope, PatternNames pattern)
        : text_{text}, rest_{text}, scope_{scope}, pattern_{pattern} {}

    double result() {
        const double value = sum();
        if (!trimmed(rest_).empty()) refuse_syntax();
        if (!std::isfinite(value)) throw Error{fmt::format("{} divides by zero or overflows", quote(text_))};
        return value;
    }

private:
    static constexpr int max_depth = 64;

    static bool in_name(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
               (c & 0x80) != 0;
    }
    [[noreturn]] void refuse_syntax() const {
        throw Error{
            fmt::format("cannot work out {}: use numbers, parameters, + - * / // % and parentheses", quote(text_))};
    }
    bool take(std::string_view symbol) {
        rest_ = trimmed(rest_);
        if (!rest_.starts_with(symbol)) return false;
        rest_.remove_prefix(symbol.size());
        return true;
    }
    double sum() {
        for (double value = product();;) {
            if (take("+")) {
                value += product();
            } else if (take("-")) {
                value -= product();
            } else {
                return value;
            }
        }
    }
    double product() {
        for (double value = factor();;) {
            if (take("*")) {
                value *= factor();
            } else if (take("//")) {
                value = std::floor(value / factor());
            } else if (take("/")) {
                value /= factor();
            } else if (take("%")) {
                // Floored, so that (i - 1) % n closes a ring.
                const double divisor = factor();
                value -= divisor * std::floor(value / divisor);
            } else {
                return value;
            }
        }
    }
    double factor() {
        if (++depth_ > max_depth) throw Error{fmt::format("an expression nests more than {} deep", max_depth)};
        const double value = take("-") ? -factor() : take("(") ? bracketed() : operand();
        --depth_;
        return value;
    }
    double bracketed() {
        const double value = sum();
        if (!take(")")) refuse_syntax();
        return value;
    }
    double operand() {
        if (rest_.empty() || !in_name(rest_.front())) refuse_syntax();
        if (rest_.front() >= '0' && rest_.front() <= '9') return number_at_start(rest_);
        std::size_t length = 0;
        while (length < rest_.size() && in_name(rest_[length])) ++length;
        const std::string_view name = rest_.substr(0, length);
        rest_.remove_prefix(length);
        return named(name);
    }
    double number_at_start(std::string_view& text) const {
        double number = 0;
        const auto read = std::from_chars(text.data(), text.data() + text.size(), number);
        if (read.ec != std::errc{}) refuse_syntax();
        text.remove_prefix(read.ptr - text.data());
        return number;
    }
    double named(std::string_view name) const {
        if (name == "i" && pattern_.i) return *pattern_.i;
        if (name == "copies" && pattern_.copies) return *pattern_.copies;
        const Node* value = scope_.find(name);
        if (!value) refuse_name(name);
        std::string_view text = value->text();
        if (value->is(Node::Kind::number)) return number_at_start(text);
        try {
            return to_seconds(parse_duration(text));
        } catch (const Error&) {
            throw Error{fmt::format("parameter {} is neither a number nor a duration", quote(name))};
        }
    }
    [[noreturn]] void refuse_name(std::string_view name) const {
        if (name == "i" && pattern_.copies) throw Error{"one subscript must be plain [i], to say what i runs over"};
        std::vector<std::string_view> valid;
        if (pattern_.i) valid.emplace_back("i");
        if (pattern_.copies) valid.emplace_back("copies");
        for (const Scope* scope = &scope_; scope; scope = scope->outer.get()) {
            for (const auto& entry : scope->values) valid.push_back(entry.first);
        }
        throw Error{fmt::format("unknown parameter {}{}", quote(name), advice_on(name, valid))};
    }

    std::string_view text_;
    std::string_view rest_;
    const Scope& scope_;
    PatternNames pattern_;
    int depth_ = 0;
};

Node& value_in(Node& item) { return item; }
Node& value_in(Member& member) { return member.value; }

// Empty if `replace` changes none of them.
template <class Child, class Replace>
std::vector<Child> changed_children(std::span<const Child> children, Replace replace) {
    std::vector<Child> changed;
    for (std::size_t index = 0; index < children.size(); ++index) {
        Child child = children[index];
        const Node before = std::exchange(value_in(child), replace(value_in(child)));
        if (value_in(child).data == before.data && value_in(child).size == before.size) continue;
        if (changed.empty()) changed.assign(children.begin(), children.end());
        changed[index] = child;
    }
    return changed;
}

}  // namespace

const Node* Scope::find(std::string_view name) const {
    const auto found = values.find(name);
    return found != values.end() ? &found->second : outer ? outer->find(name) : nullptr;
}

double evaluate(std::string_view expression, const Scope& scope, PatternNames pattern) {
    return Calculator{expression, scope, pattern}.result();
}

std::optional<Node> Substitution::apply(const Node& node, const Scope& scope) {
    const std::size_t before = problems_.count();
    const Node result = replace(node, scope);
    return problems_.count() == before && !exhausted() ? std::optional{result} : std::nullopt;
}

Node Substitution::replace(const Node& node, const Scope& scope) {
    if (node.is_scalar()) {
        if (node.text().find("${") == std::string_view::npos || exhausted() || problems_.full()) return node;
        try {
            return replace_in_text(node, scope);
        } catch (const Error& error) {
            problems_.add(node, error.what());
            return node;
        }
    }
    const auto inner = [&](const Node& child) { return replace(child, scope); };
    if (const auto items = changed_children(node.items(), inner); !items.empty())
        return document_.make_list(node, items);
    const auto members = changed_children(node.members(), inner);
    return members.empty() ? node : document_.make_object(node, members);
}

Node Substitution::replace_in_text(const Node& node, const Scope& scope) {
    std::string text;
    std::string_view rest = node.text();
    for (std::size_t start = rest.find("${"); start != std::string_view::npos; start = rest.find("${")) {
        text += rest.substr(0, start);
        if (start > 0 && rest[start - 1] == '$') {
            text += '{';
            rest.remove_prefix(start + 2);
            continue;
        }
        const std::size_t end = rest.find('}', start);
        if (end == std::string_view::npos)
            throw Error{R"("${" has no closing "}"; write "$${" for the two characters)"};
        const std::string_view expression = trimmed(rest.substr(start + 2, end - start - 2));
        const Node value = value_of(expression, node, scope);
        if (end + 1 - start == node.size) return value;
        if (!value.is_scalar())
            throw Error{fmt::format("{} is a list or an object, not part of a string", quote(expression))};
        text += value.text();
        rest.remove_prefix(end + 1);
    }
    return document_.make_scalar(node, Node::Kind::text, text += rest);
}

Node Substitution::value_of(std::string_view expression, const Node& place, const Scope& scope) {
    if (const Node* value = scope.find(expression)) {
        count_inserted(*value);
        if (!exhausted()) return *value;
        throw Error{fmt::format("parameters expand to more than the limit of {} MB", max_file_size / 1'000'000)};
    }
    const double number = evaluate(expression, scope);
    // Fifteen digits, so that 3 * 0.1 is 0.3.
    return document_.make_scalar(
        place, Node::Kind::number,
        is_exact_whole(number) ? std::to_string(static_cast<std::int64_t>(number)) : fmt::format("{:.15g}", number));
}

void Substitution::count_inserted(const Node& node) {
    inserted_ += node.text().size() + sizeof(", ");
    for (const Node& item : node.items()) count_inserted(item);
    for (const Member& member : node.members()) {
        count_inserted(member.key);
        count_inserted(member.value);
    }
}

}  // namespace devs::detail
