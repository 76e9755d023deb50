#pragma once

#include <devs/engine/forward.hpp>
#include <devs/engine/slot_list.hpp>
#include <devs/message.hpp>
#include <devs/model.hpp>

#include <span>
#include <string>
#include <string_view>

namespace devs {

namespace detail {
/// Shared by all the ports of one name and type.
struct PortLabel {
    std::string name;
    const MessageType* type;
};
}  // namespace detail

/// A port whose message type is known only at run time. Models declare theirs as `In<T>` and `Out<T>`.
class Port {
public:
    Port(Model& owner, std::string_view name, Direction direction, const MessageType& type);
    Port(const Port&) = delete;
    Port& operator=(const Port&) = delete;

    Model& owner() const { return *owner_; }
    const std::string& name() const { return label_->name; }
    /// The owner's path and the name, such as "line.wait.in".
    std::string path() const;
    Direction direction() const { return direction_; }
    const MessageType& type() const { return *label_->type; }

    /// The bag of an atomic model's input, during a transition.
    std::span<const Slot> bag() const { return direction_ == Direction::input ? input_bag() : std::span<const Slot>{}; }
    /// Sends from an atomic model's output. The value must be of the port's type.
    void send_value(Value message) const;

protected:
    /// What the port does with a message that reaches it.
    enum class Role : std::uint8_t {
        bag,         ///< An atomic model's input: keeps it for the transition.
        single,      ///< The same in a classic run: queues it for a transition of its own.
        relay,       ///< Passes it along its routes.
        boundary,    ///< Hands it to its owner's coordinator.
        translator,  ///< Applies a coupling's function.
        exit,        ///< Gives it to the root's listeners.
        discard,     ///< Stands where a coupling was removed.
    };

    /// A stage of a coupling, which is not among its owner's ports.
    Port(Model* owner, Role role, const MessageType& type);

    /// Makes a slot that is valid until every transition of this step has run.
    template <class T, class... Args>
    Slot store(Args&&... args) const {
        if constexpr (Slot::holds_value<T>) {
            return Slot::of(T(std::forward<Args>(args)...));
        } else {
            T* message = ::new (reserve()) T(std::forward<Args>(args)...);
            if constexpr (!std::is_trivially_destructible_v<T>) destroy_after_step(message);
            return Slot::pointing_to(message);
        }
    }
    /// Empty outside a transition: earlier senders fill bags before later models send, which must not see that.
    std::span<const Slot> input_bag() const { return {slots_.data, owner_->in_transition_ ? slots_.size : 0}; }
    void emit(Slot message) const;
    [[noreturn]] void fail_to_read(std::size_t index) const;

private:
    friend Coordinator;
    friend Coupled;
    friend Dynamic;
    friend Model;
    friend RootCoordinator;
    friend Simulator;
    friend detail::Assembly;
    friend detail::Router;

    void* reserve() const;
    void destroy_after_step(void* message) const;
    std::span<Slot> targets() const { return {slots_.data, role_ <= Role::single ? 0 : slots_.size}; }

    // An atomic model's input keeps its bag here, and any other port the addresses of the ports it is coupled to.
    detail::SlotList slots_;
    Model* owner_;
    union {
        Port* next_filled_;            // Links the inputs that hold messages.
        const Slot* routes_{nullptr};  // The ports that a message from here goes to, with merged groups left out.
    };
    std::uint32_t route_count_ = 0;
    Role role_;
    Direction direction_;
    bool resolved_ = false;
    bool marked_ = false;
    const detail::PortLabel* label_;
    Port* next_ = nullptr;
};

/// An input. On an atomic model it is also the bag: a range of the messages that came in this step.
template <class T>
class In : public Port {
public:
    class Iterator {
    public:
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        using reference = const T&;
        using pointer = const T*;
        using iterator_category = std::forward_iterator_tag;

        explicit Iterator(const Slot* slot = nullptr) : slot_{slot} {}
        const T& operator*() const { return slot_->as<T>(); }
        const T* operator->() const { return &**this; }
        Iterator& operator++() { return *this = Iterator{slot_ + 1}; }
        Iterator operator++(int) { return Iterator{slot_++}; }
        bool operator==(const Iterator&) const = default;

    private:
        const Slot* slot_;
    };

    In(Model& owner, std::string_view name) : Port{owner, name, Direction::input, message_type<T>} {}

    std::size_t size() const { return input_bag().size(); }
    bool empty() const { return size() == 0; }
    Iterator begin() const { return Iterator{input_bag().data()}; }
    Iterator end() const { return Iterator{input_bag().data() + size()}; }
    const T& operator[](std::size_t index) const {
        if (index >= size()) [[unlikely]]
            fail_to_read(index);
        return input_bag()[index].template as<T>();
    }
    const T& front() const { return (*this)[0]; }
    const T& back() const { return (*this)[size() - 1]; }
};

/// An output. An atomic model sends on it from `output()`, any number of times.
template <class T>
class Out : public Port {
public:
    Out(Model& owner, std::string_view name) : Port{owner, name, Direction::output, message_type<T>} {}

    void send(const T& message) const { emit(store<T>(message)); }
    void send(T&& message) const { emit(store<T>(std::move(message))); }
};

template <class Visit>
void Model::for_each_port(Visit visit) const {
    for (Port* port = last_port_; port != nullptr;) {
        port = port->next_;
        visit(*port);
        if (port == last_port_) break;
    }
}

}  // namespace devs
