#pragma once

// The standard types are templates over the message type. With `Value` as that type they carry whichever registered
// type a `MessageForm` describes, so one instantiation serves every model file.

#include <devs/atomic.hpp>
#include <devs/message_form.hpp>

namespace devs::standard {

/// Needed only where the template's argument is `Value`.
using Form = const MessageForm*;

template <class T>
class Inlet : public In<T> {
public:
    Inlet(Model& owner, std::string_view name, Form /*form*/) : In<T>{owner, name} {}
    /// A message of the bag, to keep beyond the step.
    T copy(Slot message) const { return message.as<T>(); }
};

template <>
class Inlet<Value> : public Port {
public:
    Inlet(Model& owner, std::string_view name, Form form)
        : Port{owner, name, Direction::input, *form->type}, copy_{form->copy} {}
    Value copy(Slot message) const { return copy_(message); }

private:
    Value (*copy_)(Slot);
};

template <class T>
class Outlet : public Out<T> {
public:
    Outlet(Model& owner, std::string_view name, Form /*form*/) : Out<T>{owner, name} {}
};

template <>
class Outlet<Value> : public Port {
public:
    Outlet(Model& owner, std::string_view name, Form form) : Port{owner, name, Direction::output, *form->type} {}
    void send(Value message) const { send_value(std::move(message)); }
};

}  // namespace devs::standard
