#pragma once

#include <devs/message_form.hpp>
#include <devs/time.hpp>

namespace rt {

/// Takes one JSON object apart into the texts of its members, so that a time is read exactly and a plain value quickly.
/// Mistakes throw `devs::Error`; those inside a member's text are found by whoever reads that text.
class JsonLine {
public:
    explicit JsonLine(std::string_view line);

    /// Moves to the next member. False after the last.
    bool next();
    /// Valid until the next call of `next`.
    std::string_view key() const { return key_; }
    std::string_view text() const { return text_; }

private:
    char peek();
    std::string_view take_value();
    [[noreturn]] void expected(std::string_view what) const;

    std::string_view line_;
    std::size_t at_ = 0;
    bool first_ = true;
    std::string_view key_;
    std::string_view text_;
    std::string unescaped_key_;
};

// These read a member's text.

/// The result may lie in `room`.
std::string_view read_json_string(std::string_view text, std::string& room);
/// Seconds, or a string with a unit.
devs::Duration read_json_duration(std::string_view text);
/// `form` has `from_json`.
devs::Value read_json_message(std::string_view text, const devs::MessageForm& form);

}  // namespace rt
