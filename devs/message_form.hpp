#pragma once

#include <devs/message.hpp>

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace devs {

/// Include <devs/json.hpp> to work with one.
using Json = nlohmann::json;

/// The name and the codecs of a registered message type. A function is empty where the type has none, and
/// `Registry::require` says so in a user's words. The decoders throw a `std::exception` that gives the cause.
/// Any number of threads may call them at once.
struct MessageForm {
    std::string name;
    const MessageType* type = nullptr;

    std::function<Json(Slot)> to_json;
    /// Appends compact JSON text. Present whenever `to_json` is.
    std::function<void(Slot, std::string& text)> append_json;
    std::function<Value(const Json&)> from_json;

    /// Appends the bytes of one message, without framing.
    std::function<void(Slot, std::string& bytes)> append_bytes;
    std::function<Value(std::string_view bytes)> from_bytes;

    Value (*copy)(Slot) = nullptr;

    /// For a `std::vector`: the type of its elements, and a function that moves some into a new vector.
    const MessageType* element = nullptr;
    Value (*gather)(std::span<Value>) = nullptr;
};

/// What a caller needs of a message type.
enum class Codec { to_json, from_json, to_bytes, from_bytes, copy };

bool has_codec(const MessageForm& form, Codec codec);

/// Adds codecs to the type that `Registry::message` has just registered.
template <class T>
class MessageCodecs {
public:
    explicit MessageCodecs(MessageForm& form) : form_{form} {}

    /// `encode` turns a `const T&` into a `Json`.
    template <class Encode>
    MessageCodecs& to_json(Encode encode);
    /// `decode` turns a `const Json&` into a `T`, or throws.
    template <class Decode>
    MessageCodecs& from_json(Decode decode) {
        form_.from_json = [decode = std::move(decode)](const Json& json) { return Value::of<T>(decode(json)); };
        return *this;
    }
    /// `encode` turns a `const T&` into a string, or takes a `std::string&` as well and appends to it.
    template <class Encode>
    MessageCodecs& to_bytes(Encode encode) {
        form_.append_bytes = [encode = std::move(encode)](Slot message, std::string& bytes) {
            if constexpr (std::is_invocable_v<const Encode&, const T&, std::string&>) {
                encode(message.as<T>(), bytes);
            } else {
                bytes += encode(message.as<T>());
            }
        };
        return *this;
    }
    /// `decode` turns a `std::string_view` into a `T`, or throws.
    template <class Decode>
    MessageCodecs& from_bytes(Decode decode) {
        form_.from_bytes = [decode = std::move(decode)](std::string_view bytes) { return Value::of<T>(decode(bytes)); };
        return *this;
    }

private:
    MessageForm& form_;
};

namespace detail {

template <class T>
struct IsVector : std::false_type {};
template <class T>
struct IsVector<std::vector<T>> : std::true_type {};

template <class T>
MessageForm plain_form(std::string name) {
    MessageForm form{std::move(name), &message_type<T>};
    if constexpr (std::is_copy_constructible_v<T>) form.copy = [](Slot message) { return Value::of(message.as<T>()); };
    if constexpr (IsVector<T>::value) {
        form.element = &message_type<typename T::value_type>;
        form.gather = [](std::span<Value> values) {
            T gathered;
            gathered.reserve(values.size());
            for (Value& value : values) gathered.push_back(std::move(value.as<typename T::value_type>()));
            return Value::of(std::move(gathered));
        };
    }
    return form;
}

}  // namespace detail
}  // namespace devs
