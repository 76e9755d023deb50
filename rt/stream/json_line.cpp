#include <devs/error.hpp>
#include <devs/file/problems.hpp>
#include <devs/json.hpp>
#include <rt/stream/json_line.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace rt {
namespace {

using devs::detail::excerpt;

bool is_json_space(char c) { return c == ' ' || c == '\t' || c == '\r'; }

bool is_plain_json_string(std::string_view text) {
    return text.size() >= 2 && text.front() == '"' && text.back() == '"' &&
           std::all_of(text.begin() + 1, text.end() - 1,
                       [](char c) { return c >= ' ' && c <= '~' && c != '\\' && c != '"'; });
}

// Digits with at most a minus and a point, as JSON allows them, and of the type that the library would give.
std::optional<devs::Json> plain_json_number(std::string_view text) {
    using devs::detail::whole_text_as;
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    const std::string_view size = text.substr(text.starts_with('-') ? 1 : 0);
    const auto whole = static_cast<std::size_t>(std::find_if_not(size.begin(), size.end(), is_digit) - size.begin());
    if (whole == 0 || (whole > 1 && size.front() == '0') || !is_digit(size.back())) return std::nullopt;
    const auto as_json = [](auto number) { return number ? std::optional{devs::Json(*number)} : std::nullopt; };
    if (whole < size.size())
        return size[whole] == '.' && is_digit(size[whole + 1]) ? as_json(whole_text_as<double>(text)) : std::nullopt;
    return text.starts_with('-') ? as_json(whole_text_as<std::int64_t>(text))
                                 : as_json(whole_text_as<std::uint64_t>(text));
}

std::optional<devs::Json> plain_json_scalar(std::string_view text) {
    if (is_plain_json_string(text)) return devs::Json(text.substr(1, text.size() - 2));
    if (text == "true" || text == "false") return devs::Json(text == "true");
    return plain_json_number(text);
}

std::optional<devs::Json> plain_json_record(std::string_view text) {
    devs::Json record = devs::Json::object();
    try {
        for (JsonLine member{text}; member.next();) {
            std::optional<devs::Json> value = plain_json_scalar(member.text());
            if (!value) return std::nullopt;
            record[std::string{member.key()}] = std::move(*value);
        }
    } catch (const devs::Error&) {
        return std::nullopt;  // The library will name the mistake.
    }
    return std::optional<devs::Json>{std::in_place, std::move(record)};
}

// The library's parser costs more than all the rest of a line, so it is left the values that are not plain.
devs::Json read_json_value(std::string_view text) {
    if (auto plain = text.starts_with('{') ? plain_json_record(text) : plain_json_scalar(text))
        return std::move(*plain);
    try {
        return devs::parse_json(text);
    } catch (const devs::Error& error) {
        // The parser's line and column are those within this text, and would mislead.
        const std::string_view cause = error.what();
        const std::size_t place_end = cause.starts_with("parse error") ? cause.find(": ") + 2 : 0;
        throw devs::Error{fmt::format("{} is not JSON: {}", excerpt(text), excerpt(cause.substr(place_end)))};
    }
}

// The nanoseconds of a plain decimal such as 12.5, which is what nearly every line has.
std::optional<std::int64_t> plain_nanoseconds(std::string_view text) {
    constexpr std::size_t places = 9;
    const std::size_t point = std::min(text.find('.'), text.size());
    if (point == 0 || point > places || text.size() > point + 1 + places) return std::nullopt;
    std::int64_t count = 0;
    for (std::size_t at = 0; at <= point + places; ++at) {
        if (at == point) continue;
        const char digit = at < text.size() ? text[at] : '0';
        if (digit < '0' || digit > '9') return std::nullopt;
        count = 10 * count + (digit - '0');
    }
    return count;
}

}  // namespace

JsonLine::JsonLine(std::string_view line) : line_{line} {
    if (peek() != '{') expected("one JSON object on each line");
    ++at_;
}

bool JsonLine::next() {
    if (peek() == '}') {
        ++at_;
        if (at_ + 1 < line_.size() && line_[at_] == '\r' && line_[at_ + 1] == '{')
            throw devs::Error{"the lines end in CR alone: save them with LF or CRLF"};
        peek();
        if (at_ != line_.size()) expected("the end of the line");
        return false;
    }
    if (!std::exchange(first_, false)) {
        if (peek() != ',') expected("a comma or a }");
        ++at_;
    }
    if (peek() != '"') expected("a key in double quotes");
    key_ = read_json_string(take_value(), unescaped_key_);
    if (peek() != ':') expected("a colon");
    ++at_;
    text_ = take_value();
    return true;
}

char JsonLine::peek() {
    while (at_ < line_.size() && is_json_space(line_[at_])) ++at_;
    return at_ < line_.size() ? line_[at_] : '\0';
}

std::string_view JsonLine::take_value() {
    peek();
    const std::size_t start = at_;
    std::size_t at = start;
    for (std::size_t depth = 0; at < line_.size(); ++at) {
        const char c = line_[at];
        if (c == '"') {
            for (++at; at < line_.size() && line_[at] != '"'; ++at) at += line_[at] == '\\';
        } else if (c == '[' || c == '{') {
            ++depth;
        } else if (c == ']' || c == '}') {
            if (depth-- == 0) break;
        } else if (depth == 0 && (c == ',' || c == ':' || is_json_space(c))) {
            break;
        }
    }
    if (at == start) expected("a value");
    at_ = std::min(at, line_.size());
    return line_.substr(start, at_ - start);
}

void JsonLine::expected(std::string_view what) const {
    throw devs::Error{at_ == line_.size() ? fmt::format("expected {}, but the line ends", what)
                                          : fmt::format("expected {} at column {}, but found {}", what, at_ + 1,
                                                        excerpt(line_.substr(at_)))};
}

std::string_view read_json_string(std::string_view text, std::string& room) {
    if (is_plain_json_string(text)) return text.substr(1, text.size() - 2);
    if (!text.starts_with('"')) throw devs::Error{fmt::format("{} is not a string", excerpt(text))};
    return room = read_json_value(text).get<std::string>();
}

devs::Duration read_json_duration(std::string_view text) {
    if (const auto count = plain_nanoseconds(text)) return devs::Duration{*count};
    std::string room;
    return devs::parse_duration(text.starts_with('"') ? read_json_string(text, room) : text);
}

devs::Value read_json_message(std::string_view text, const devs::MessageForm& form) {
    devs::Json json = read_json_value(text);
    if (form.type == &devs::message_type<devs::Json>) return devs::Value::of(std::move(json));
    try {
        return form.from_json(json);
    } catch (const std::exception& error) {
        throw devs::Error{std::string{devs::cause_of(error)}};
    }
}

}  // namespace rt
