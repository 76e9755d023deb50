#pragma once

#include <cstddef>
#include <cstring>
#include <new>
#include <string>
#include <type_traits>
#include <typeinfo>
#include <utility>

namespace devs {

/// A message on its way, valid until the end of the step: a small plain value itself, or the address of any other.
/// Routing copies only this word, whatever the message's type and size.
class Slot {
public:
    template <class T>
    static constexpr bool holds_value = std::is_trivially_copyable_v<T> && sizeof(T) <= sizeof(void*);

    /// Unless it `holds_value`, the slot refers to `message`, which must outlive it.
    template <class T>
    static Slot of(const T& message) {
        if constexpr (holds_value<T>) return copy_of(&message, sizeof(T));  // NOLINT(bugprone-sizeof-expression)
        return pointing_to(&message);
    }
    static Slot pointing_to(const void* message) { return copy_of(&message, sizeof(message)); }
    static Slot copy_of(const void* bytes, std::size_t size) {
        Slot slot;
        std::memcpy(slot.bytes_, bytes, size);
        return slot;
    }

    template <class T>
    const T& as() const {
        return *std::launder(static_cast<const T*>(address(holds_value<T>)));
    }
    const void* address(bool held_by_value) const {
        const void* message = bytes_;
        if (!held_by_value) std::memcpy(&message, bytes_, sizeof(message));
        return message;
    }

private:
    alignas(void*) std::byte bytes_[sizeof(void*)]{};
};

/// What the engine must know of a message's C++ type. Names and codecs are in the `Registry`.
struct MessageType {
    const std::type_info& id;
    std::size_t size;
    std::size_t alignment;
    bool held_by_value;
    void (*move)(void* from, void* to);
    void (*destroy)(void* message);  ///< Null if there is nothing to do.

    /// The C++ name.
    std::string name() const;
    friend bool operator==(const MessageType& a, const MessageType& b) { return &a == &b || a.id == b.id; }
};

template <class T>
inline constexpr MessageType message_type{
    typeid(T),
    sizeof(T),  // NOLINT(bugprone-sizeof-expression)
    alignof(T),
    Slot::holds_value<T>,
    [](void* from, void* to) { ::new (to) T(std::move(*static_cast<T*>(from))); },
    std::is_trivially_destructible_v<T> ? nullptr : +[](void* message) { static_cast<T*>(message)->~T(); }};

/// Owns one message of any type, or none. Numbers, strings and vectors need no allocation of its own.
class Value {
public:
    Value() = default;
    template <class T>
    static Value of(T message) {
        Value value;
        ::new (value.allocate<T>()) T(std::move(message));
        value.type_ = &message_type<T>;
        return value;
    }
    Value(Value&& other) noexcept { take(other); }
    Value& operator=(Value&& other) noexcept {
        if (this != &other) {
            reset();
            take(other);
        }
        return *this;
    }
    ~Value() { reset(); }

    explicit operator bool() const { return type_ != nullptr; }
    const MessageType& type() const { return *type_; }
    void* data() { return remote_ ? remote_ : local_; }
    const void* data() const { return remote_ ? remote_ : local_; }
    /// Valid while this value is neither moved nor destroyed.
    Slot slot() const { return type_->held_by_value ? Slot::copy_of(data(), type_->size) : Slot::pointing_to(data()); }
    /// `T` must be the type that it holds.
    template <class T>
    T& as() {
        return *std::launder(static_cast<T*>(data()));
    }

private:
    template <class T>
    void* allocate() {
        constexpr const MessageType& type = message_type<T>;
        // An object that may throw when moved stays where it is, so that a Value moves without throwing.
        if (type.size <= sizeof(local_) && type.alignment <= alignof(void*) && std::is_nothrow_move_constructible_v<T>)
            return local_;
        alignment_ = std::align_val_t{type.alignment};
        return remote_ = ::operator new(type.size, alignment_);
    }
    void take(Value& other) noexcept {
        type_ = other.type_;
        alignment_ = other.alignment_;
        remote_ = std::exchange(other.remote_, nullptr);
        if (type_ && !remote_) {
            type_->move(other.local_, local_);
            other.reset();
        }
        other.type_ = nullptr;
    }
    void reset() noexcept {
        if (type_ && type_->destroy) type_->destroy(data());
        if (remote_) ::operator delete(std::exchange(remote_, nullptr), alignment_);
        type_ = nullptr;
    }

    const MessageType* type_ = nullptr;
    void* remote_ = nullptr;
    std::align_val_t alignment_{};
    alignas(void*) std::byte local_[32]{};
};

}  // namespace devs
