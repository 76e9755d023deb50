#pragma once

#include <devs/standard/ports.hpp>

namespace devs::standard {

/// In the next step, sends one array of the values that came in one bag.
template <class T, class Array = std::vector<T>>
class Batch final : public Atomic {
public:
    using Gather = std::function<Array(std::span<const Slot> bag)>;

    Inlet<T> in;
    Outlet<Array> out;

    Batch()
        : Batch{[](std::span<const Slot> bag) {
              Array array;
              for (const Slot& message : bag) array.push_back(message.as<T>());
              return array;
          }} {}
    explicit Batch(Gather gather, Form item = nullptr, Form array = nullptr)
        : in{*this, "in", item}, out{*this, "out", array}, gather_{std::move(gather)} {}

    void external(Duration /*elapsed*/) override {
        arrays_.push_back(gather_(in.bag()));
        hold(Duration::zero());
    }
    void output() const override {
        for (Array& array : arrays_) out.send(std::move(array));
    }
    void internal() override { arrays_.clear(); }

private:
    Gather gather_;
    mutable std::vector<Array> arrays_;  // In a classic run, several bags can come before its turn.
};

}  // namespace devs::standard
