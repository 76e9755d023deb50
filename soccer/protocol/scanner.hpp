#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

namespace soccer {

/// Reads the server's S-expressions in place, without allocating or recursing, whatever the locale.
///
/// A failure is sticky: the scanner jumps to the end and every later read gives zero or empty, so a parser reads a
/// whole message and asks ok() once.
class Scanner {
public:
    /// No number in the protocol comes near this; a greater one would only overflow the arithmetic that follows.
    static constexpr double largest_number = 2147483647;

    /// The text ends at its first NUL, as datagrams do.
    explicit Scanner(std::string_view text) {
        text = text.substr(0, text.find('\0'));
        at_ = text.data();
        end_ = at_ + text.size();
    }

    bool ok() const { return ok_; }
    void fail() {
        ok_ = false;
        at_ = end_;
    }
    /// The next character that is not blank, or NUL at the end.
    char peek() {
        while (at_ != end_ && is_blank(*at_)) ++at_;
        return at_ == end_ ? '\0' : *at_;
    }
    bool at_end() { return peek() == '\0'; }
    bool at_number() {
        const char next = peek();
        return (next >= '0' && next <= '9') || next == '-' || next == '.';
    }
    bool accept(char wanted) {
        if (peek() != wanted) return false;
        ++at_;
        return true;
    }
    void expect(char wanted) {
        if (!accept(wanted)) fail();
    }
    void open() { expect('('); }
    /// Reads `(name`.
    void open(std::string_view name) {
        open();
        if (!accept(name)) fail();
    }
    void close() { expect(')'); }

    /// Takes the next word if it is this one.
    bool accept(std::string_view wanted) {
        peek();
        if (!rest().starts_with(wanted)) return false;
        const char* after = at_ + wanted.size();
        if (after != end_ && !ends_word(*after)) return false;
        at_ = after;
        return true;
    }
    std::string_view word() {
        peek();
        const char* first = at_;
        while (at_ != end_ && !ends_word(*at_)) ++at_;
        const std::string_view found{first, static_cast<std::size_t>(at_ - first)};
        if (found.empty()) fail();
        return found;
    }
    /// Everything before the next `last`, which is consumed too.
    std::string_view until(char last) {
        const char* first = at_;
        while (at_ != end_ && *at_ != last) ++at_;
        if (at_ == end_) {
            fail();
            return {};
        }
        return {first, static_cast<std::size_t>(at_++ - first)};
    }
    /// What stands between double quotes, parentheses included.
    std::string_view quoted() {
        expect('"');
        return until('"');
    }
    std::string_view word_or_quoted() { return peek() == '"' ? quoted() : word(); }
    double number() { return read<double>(); }
    int integer() { return read<int>(); }
    std::optional<double> optional_number() { return at_number() ? std::optional{number()} : std::nullopt; }

    /// Skips what is left of the current list, with its closing parenthesis.
    void skip_list() {
        for (int depth = 1; depth > 0 && ok_;) {
            if (accept('(')) {
                ++depth;
            } else if (accept(')')) {
                --depth;
            } else {
                word_or_quoted();
            }
        }
    }
    std::string_view rest() const { return {at_, static_cast<std::size_t>(end_ - at_)}; }

private:
    static bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }
    static bool ends_word(char c) { return is_blank(c) || c == '(' || c == ')'; }

    template <class Number>
    Number read() {
        peek();
        Number value{};
        const auto result = std::from_chars(at_, end_, value);
        const bool whole_word = result.ptr == end_ || ends_word(*result.ptr);
        if (result.ec != std::errc{} || !whole_word || !(std::abs(static_cast<double>(value)) <= largest_number)) {
            fail();
            return {};
        }
        at_ = result.ptr;
        return value;
    }

    const char* at_;
    const char* end_;
    bool ok_ = true;
};

}  // namespace soccer
