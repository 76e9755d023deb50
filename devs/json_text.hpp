#pragma once

// JSON text, without the cost of compiling the full JSON header.

#include <devs/message_form.hpp>

#include <cstdint>

namespace devs {

/// Lists and objects inside one another, in a message or a model file.
inline constexpr std::size_t max_json_nesting = 4096;

/// Compact. A byte that is not UTF-8 becomes U+FFFD, and a number that is not finite becomes null.
void append_json(std::string& text, const Json& value);
void append_json_string(std::string& text, std::string_view value);
/// The shortest text that reads back as the same double, such as "0.1" or "2.0".
void append_json_number(std::string& text, double value);
void append_json_integer(std::string& text, std::int64_t value);

/// Throws `Error` with the cause. Refuses nesting past `max_json_nesting`.
Json parse_json(std::string_view text);

/// An exception's text, without the JSON library's "[json.exception...]" label.
std::string_view cause_of(const std::exception& error);

}  // namespace devs
