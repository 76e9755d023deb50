#pragma once

#include <devs/message_form.hpp>
#include <devs/time.hpp>

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <memory>
#include <optional>

namespace devs {

namespace detail {
struct Node;
class Reading;
}  // namespace detail

/// A parameter as `rtdevs types` lists it.
struct ParameterInfo {
    std::string name;      ///< With dots where it is inside an object.
    std::string kind;      ///< Such as "duration", "list of number" or "pool|inline".
    std::string fallback;  ///< As a user would write it. Empty if there is none.
    bool required = false;
};

/// One object of a model file, such as a component's "params". A copy reads the same object. One thread at a time.
///
/// Each mistake is given with its file, line, column and text. While a file loads, `get` and its kin note a mistake
/// and return a stand-in, so that all are reported at once and the model is never used; keys that nobody asked for
/// are mistakes too. At any other time they throw `ModelError`.
class Params {
public:
    enum class Kind { absent, null, boolean, number, text, list, object };

    /// Has no keys.
    Params();
    /// From the text of a JSON object, for tests of a model's constructor.
    static Params parse(std::string text);

    /// `T` is bool, an integer, a floating-point type, `std::string`, `Duration`, or a `std::vector` of such.
    template <class T>
    T get(std::string_view name) const {
        const detail::Node* node = look_up(name, kind_name<T>(), true, {});
        return node ? read<T>(name, *node) : stand_in<T>();
    }
    template <class T>
    T get(std::string_view name, std::type_identity_t<T> fallback) const {
        const detail::Node* node = look_up(name, kind_name<T>(), false, describing() ? show(fallback) : "");
        return node ? read<T>(name, *node) : std::move(fallback);
    }
    /// Nothing if the key is absent.
    template <class T>
    std::optional<T> find(std::string_view name) const {
        const detail::Node* node = look_up(name, kind_name<T>(), false, {});
        return node ? std::optional<T>{read<T>(name, *node)} : std::nullopt;
    }
    /// The position in `words` of the one that the file gives.
    std::size_t choose(std::string_view name, std::initializer_list<std::string_view> words) const;
    std::size_t choose(std::string_view name, std::initializer_list<std::string_view> words,
                       std::size_t fallback) const;
    /// Any value; null if the key is absent.
    Json json(std::string_view name) const;

    bool has(std::string_view name) const { return kind(name) != Kind::absent; }
    /// For a key that takes several forms.
    Kind kind(std::string_view name) const;
    /// The keys, as declared.
    std::vector<std::string> names() const;

    /// An object, which is empty if the key is absent.
    Params child(std::string_view name) const;
    /// A list of objects, which is empty if the key is absent.
    std::vector<Params> children(std::string_view name) const;
    /// The objects of a section that is itself a list.
    std::vector<Params> items() const;

    /// Notes a mistake at this key's value, or at the object if there is no such key, and goes on while a file loads.
    void report(std::string_view name, std::string_view cause) const;
    /// The same, but always throws.
    [[noreturn]] void fail(std::string_view name, std::string_view cause) const;
    /// Reports that this key's value names no `what`, such as "input", and gives the nearest of the valid names.
    void report_unknown(std::string_view name, std::string_view what, const std::vector<std::string>& valid) const;
    /// Reports the keys, here and below, that nobody has asked for. The loader calls it.
    void check_unknown_keys() const;

private:
    friend detail::Reading;

    explicit Params(std::shared_ptr<detail::Reading> reading) : reading_{std::move(reading)} {}

    template <class T>
    static std::string kind_name() {
        if constexpr (detail::IsVector<T>::value) return "list of " + kind_name<typename T::value_type>();
        if constexpr (std::is_same_v<T, bool>) return "boolean";
        if constexpr (std::is_same_v<T, Duration>) return "duration";
        return std::is_integral_v<T> ? "integer" : std::is_floating_point_v<T> ? "number" : "text";
    }
    // One rather than zero, so that a constructor can divide by it.
    template <class T>
    static T stand_in() {
        if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, Duration>) return T(1);
        return T{};
    }
    template <class T>
    static std::string show(const T& value) {
        if constexpr (detail::IsVector<T>::value) {
            std::string items;
            for (const auto& item : value) items += (items.empty() ? "" : ", ") + show<typename T::value_type>(item);
            return '[' + items + ']';
        } else if constexpr (std::is_same_v<T, bool>) {
            return value ? "true" : "false";
        } else if constexpr (std::is_same_v<T, Duration>) {
            return format_duration(value);
        } else if constexpr (std::is_integral_v<T>) {
            return std::to_string(value);
        } else {
            return show_plain(value);
        }
    }
    template <class T>
    T read(std::string_view name, const detail::Node& node) const {
        using Limits = std::numeric_limits<T>;
        if constexpr (detail::IsVector<T>::value) {
            T list;
            for (const auto* item : read_list(name, node)) list.push_back(read<typename T::value_type>(name, *item));
            return list;
        } else if constexpr (std::is_same_v<T, bool>) {
            return read_boolean(name, node);
        } else if constexpr (std::is_integral_v<T>) {
            return static_cast<T>(read_integer(name, node, Limits::min(), Limits::max()));
        } else if constexpr (std::is_floating_point_v<T>) {
            return static_cast<T>(read_number(name, node, Limits::max()));
        } else if constexpr (std::is_same_v<T, Duration>) {
            return read_duration(name, node);
        } else {
            static_assert(std::is_same_v<T, std::string>, "Params::get cannot read this type: use Params::json");
            return read_text(name, node);
        }
    }

    bool describing() const;
    const detail::Node* look_up(std::string_view name, std::string kind, bool required, std::string fallback) const;
    static std::string show_plain(double value);
    static std::string show_plain(const std::string& value);
    bool read_boolean(std::string_view name, const detail::Node& node) const;
    /// A negative result is in two's complement.
    std::uint64_t read_integer(std::string_view name, const detail::Node& node, std::int64_t min,
                               std::uint64_t max) const;
    double read_number(std::string_view name, const detail::Node& node, long double max) const;
    Duration read_duration(std::string_view name, const detail::Node& node) const;
    std::string read_text(std::string_view name, const detail::Node& node) const;
    std::vector<const detail::Node*> read_list(std::string_view name, const detail::Node& node) const;

    std::shared_ptr<detail::Reading> reading_;
};

}  // namespace devs
