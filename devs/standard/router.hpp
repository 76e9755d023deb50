#pragma once

#include <devs/filled_inputs.hpp>
#include <devs/standard/ports.hpp>
#include <devs/standard/routing.hpp>

#include <deque>

namespace devs::standard {

/// Passes each value, in the next step, to one of the outputs "out[0]", "out[1]" and so on.
template <class T, class Signal = T>
class Router final : public Atomic {
public:
    struct Done : Inlet<Signal> {
        Done(Model& owner, std::string_view name, Form form, std::size_t number)
            : Inlet<Signal>{owner, name, form}, output{number} {}
        std::size_t output;
    };

    Inlet<T> in;
    std::deque<Outlet<T>> out;
    /// Only for `least_busy`: each message says that a value sent to the output of the same number is done.
    std::deque<Done> done;

    explicit Router(Routing routing, Form form = nullptr, Form signal = nullptr)
        : in{*this, "in", form}, routing_{std::move(routing)} {
        for (std::size_t index = 0; index < routing_.outputs(); ++index) {
            const std::string subscript = '[' + std::to_string(index) + ']';
            out.emplace_back(*this, "out" + subscript, form);
            if (routing_.policy() == Routing::Policy::least_busy)
                done.emplace_back(*this, "done" + subscript, signal, index);
        }
    }

    void external(Duration /*elapsed*/) override {
        for_each_filled_input(*this, [&](const Port& port) {
            if (&port != &in) routing_.finished(static_cast<const Done&>(port).output, port.bag().size());
        });
        for (const Slot message : in.bag()) leaving_.emplace_back(routing_.choose(random()), in.copy(message));
        if (!leaving_.empty()) hold(Duration::zero());
    }
    void output() const override {
        for (auto& [output, value] : leaving_) out[output].send(std::move(value));
    }
    void internal() override { leaving_.clear(); }

private:
    Routing routing_;
    mutable std::vector<std::pair<std::size_t, T>> leaving_;
};

}  // namespace devs::standard
