#include <devs/error.hpp>
#include <devs/json.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace devs {
namespace {

template <class Number>
void append_digits(std::string& text, Number value) {
    char digits[32];
    text.append(digits, std::to_chars(digits, std::end(digits), value).ptr - digits);
}

// Copying and printing a value recurse, so depth is checked before one is built.
void check_json_nesting(std::string_view text) {
    std::size_t depth = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"') in_string = !in_string;
        if (c == '\\') ++at;
        if (in_string) continue;
        if ((c == ']' || c == '}') && depth > 0) --depth;
        if ((c == '[' || c == '{') && ++depth > max_json_nesting) {
            throw Error{fmt::format("lists and objects nest more than {} deep", max_json_nesting)};
        }
    }
}

}  // namespace

void append_json_integer(std::string& text, std::int64_t value) { append_digits(text, value); }

void append_json_number(std::string& text, double value) {
    if (!std::isfinite(value)) {
        text += "null";
        return;
    }
    const std::size_t start = text.size();
    append_digits(text, value);
    if (text.find_first_of(".e", start) == std::string::npos) text += ".0";
}

void append_json_string(std::string& text, std::string_view value) {
    const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::all_of(value.begin(), value.end(), plain)) {
        ((text += '"') += value) += '"';
    } else {
        text += Json(value).dump(-1, ' ', false, Json::error_handler_t::replace);
    }
}

void append_json(std::string& text, const Json& value) {
    switch (value.type()) {
        case Json::value_t::number_integer: return append_digits(text, value.get<std::int64_t>());
        case Json::value_t::number_unsigned: return append_digits(text, value.get<std::uint64_t>());
        case Json::value_t::number_float: return append_json_number(text, value.get<double>());
        case Json::value_t::string: return append_json_string(text, value.get_ref<const std::string&>());
        case Json::value_t::boolean: text += value.get<bool>() ? "true" : "false"; return;
        case Json::value_t::null: text += "null"; return;
        case Json::value_t::array:
        case Json::value_t::object: break;
        default: text += value.dump(); return;
    }
    text += value.is_array() ? '[' : '{';
    for (auto item = value.begin(); item != value.end(); ++item) {
        if (item != value.begin()) text += ',';
        if (value.is_object()) {
            append_json_string(text, item.key());
            text += ':';
        }
        append_json(text, *item);
    }
    text += value.is_array() ? ']' : '}';
}

Json parse_json(std::string_view text) {
    if (text.size() > max_json_nesting) check_json_nesting(text);
    try {
        return Json::parse(text.data(), text.data() + text.size());
    } catch (const Json::exception& error) {
        throw Error{std::string{cause_of(error)}};
    }
}

std::string_view cause_of(const std::exception& error) {
    const std::string_view text = error.what();
    return text.starts_with("[json.exception.") ? text.substr(text.find(' ') + 1) : text;
}

}  // namespace devs
