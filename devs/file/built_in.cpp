#include <devs/error.hpp>
#include <devs/file/built_in.hpp>
#include <devs/file/problems.hpp>
#include <devs/json.hpp>

#include <fmt/format.h>

namespace devs::detail {
namespace {

[[noreturn]] void refuse_message(std::string_view text, std::string_view wanted) {
    throw Error{fmt::format("{} is not {}", excerpt(text), wanted)};
}

[[noreturn]] void refuse_json(const Json& json, std::string_view wanted) {
    std::string text;
    append_json(text, json);
    refuse_message(text, wanted);
}

template <class T>
std::string wanted_number() {
    using Limits = std::numeric_limits<T>;
    return Limits::is_integer ? fmt::format("a whole number from {} to {}", Limits::min(), Limits::max()) : "a number";
}

// The library's own conversion would turn 1.5 into 1, and wrap a number that is too large.
template <class T>
T number_from_json(const Json& json) {
    if constexpr (std::is_floating_point_v<T>) {
        if (json.is_number()) return json.get<T>();
    } else if (json.is_number_unsigned()) {
        if (std::in_range<T>(json.get<std::uint64_t>())) return json.get<T>();
    } else if (json.is_number_integer()) {
        if (std::in_range<T>(json.get<std::int64_t>())) return json.get<T>();
    } else if (json.is_number_float()) {
        const double number = json.get<double>();
        if (is_exact_whole(number) && std::in_range<T>(static_cast<std::int64_t>(number)))
            return static_cast<T>(number);
    }
    refuse_json(json, wanted_number<T>());
}

template <class T>
T number_from_text(std::string_view bytes) {
    std::string_view text = trimmed(bytes);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    if (const std::optional<T> number = whole_text_as<T>(text)) return *number;
    refuse_message(quote(bytes), wanted_number<T>());
}

template <class T, class Append>
void set_json_writers(MessageForm& form, Append append) {
    form.to_json = [](Slot message) { return Json(message.as<T>()); };
    form.append_json = [append](Slot message, std::string& text) { append(text, message.as<T>()); };
}

template <class T>
MessageForm number_form(std::string name) {
    MessageForm form = plain_form<T>(std::move(name));
    if constexpr (std::is_integral_v<T>) {
        set_json_writers<T>(form, append_json_integer);
    } else {
        set_json_writers<T>(form, append_json_number);
    }
    MessageCodecs<T>{form}
        .from_json(number_from_json<T>)
        .from_bytes(number_from_text<T>)
        .to_bytes([](T number, std::string& bytes) { fmt::format_to(std::back_inserter(bytes), "{}", number); });
    return form;
}

MessageForm boolean_form() {
    MessageForm form = plain_form<bool>("bool");
    set_json_writers<bool>(form, [](std::string& text, bool value) { text += value ? "true" : "false"; });
    form.append_bytes = form.append_json;
    MessageCodecs<bool>{form}
        .from_json([](const Json& json) {
            if (!json.is_boolean()) refuse_json(json, "true or false");
            return json.get<bool>();
        })
        .from_bytes([](std::string_view bytes) {
            const std::string_view text = trimmed(bytes);
            if (text == "true" || text == "1") return true;
            if (text == "false" || text == "0") return false;
            refuse_message(quote(bytes), "true, false, 1 or 0");
        });
    return form;
}

MessageForm string_form() {
    MessageForm form = plain_form<std::string>("string");
    set_json_writers<std::string>(form, append_json_string);
    MessageCodecs<std::string>{form}
        .from_json([](const Json& json) {
            if (!json.is_string()) refuse_json(json, "a string");
            return json.get<std::string>();
        })
        .to_bytes([](const std::string& message, std::string& bytes) { bytes += message; })
        .from_bytes([](std::string_view bytes) { return std::string{bytes}; });
    return form;
}

MessageForm json_form() {
    MessageForm form = plain_form<Json>("json");
    set_json_writers<Json>(form, append_json);
    form.append_bytes = form.append_json;
    MessageCodecs<Json>{form}.from_json([](const Json& json) { return json; }).from_bytes(parse_json);
    return form;
}

}  // namespace

std::vector<MessageForm> built_in_forms() {
    return {boolean_form(),
            number_form<int>("int"),
            number_form<std::int64_t>("int64"),
            number_form<double>("double"),
            string_form(),
            json_form()};
}

const MessageType& json_message_type() { return message_type<Json>; }

}  // namespace devs::detail
