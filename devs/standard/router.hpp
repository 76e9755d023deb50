#pragma once

#include <devs/standard/ports.hpp>
#include <devs/standard/routing.hpp>

#include <deque>

namespace devs::standard {

/// Passes each value, in the next step, to one of the outputs "out[0]", "out[1]" and so on.
template <class T, class Signal = T>
class Router final : public Atomic {
public:
    Inlet<T> in;
    std::deque<Outlet<T>> out;
    /// Only for `least_busy`: each message says that a value sent to the output of the same number is done.
    std::deque<Inlet<Signal>> done;

    explicit Router(Routing routing, Form form = nullptr, Form signal = nullptr)
        : in{*this, "in", form}, routing_{std::move(routing)} {
        for (std::size_t index = 0; index < routing_.outputs(); ++index) {
            const std::string subscript = '[' + std::to_string(index) + ']';
            out.emplace_back(*this, "out" + subscript, form);
            if (routing_.policy() == Routing::Policy::least_busy) done.emplace_back(*this, "done" + subscript, signal);
        }
    }

    void external(Duration /*elapsed*/) override {
        std::size_t output = 0;
        for (const Inlet<Signal>& port : done) {
            for (std::size_t count = port.bag().size(); count > 0; --count) routing_.finished(output);
            ++output;
        }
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
