#pragma once

// The full JSON library. With this header, `Registry::message<T>` also finds T's `to_json` and `from_json`.

#include <devs/json_text.hpp>
#include <devs/registry.hpp>

#include <nlohmann/json.hpp>

namespace devs {

template <class T>
template <class Encode>
MessageCodecs<T>& MessageCodecs<T>::to_json(Encode encode) {
    form_.to_json = [encode](Slot message) { return Json(encode(message.as<T>())); };
    form_.append_json = [encode](Slot message, std::string& text) { append_json(text, encode(message.as<T>())); };
    return *this;
}

/// `Registry::message` finds this by argument-dependent lookup, if it has been declared.
template <class T>
void add_json_codecs(MessageCodecs<T>& codecs) {
    if constexpr (std::is_constructible_v<Json, const T&>) {
        codecs.to_json([](const T& message) { return Json(message); });
    }
    if constexpr (requires(const Json& json) { json.template get<T>(); }) {
        codecs.from_json([](const Json& json) { return json.template get<T>(); });
    }
}

}  // namespace devs
