#pragma once

#include <devs/standard/line.hpp>
#include <devs/standard/ports.hpp>
#include <devs/standard/random_time.hpp>

namespace devs::standard {

/// Each value leaves that much later. Values that are due together leave in one step, in the order that they came.
template <class T>
class Delay final : public Atomic {
public:
    Inlet<T> in;
    Outlet<T> out;

    explicit Delay(RandomTime time, Form form = nullptr)
        : in{*this, "in", form}, out{*this, "out", form}, time_{time} {}

    void external(Duration /*elapsed*/) override {
        const Time arrival = now();
        for (const Slot message : in.bag()) {
            check_room(held_.size());
            held_.add(later(arrival, time_.draw(random())), in.copy(message));
        }
        hold_until(held_.next());
    }
    void output() const override {
        for (const Time due = held_.next(); held_.next() == due;) out.send(held_.take_next());
    }
    void internal() override { hold_until(held_.next()); }
    std::string state() const override { return std::to_string(held_.size()) + " held"; }

private:
    RandomTime time_;
    mutable Timetable<T> held_;  // `output` runs once for each event, so it can move values out and spare a copy.
};

}  // namespace devs::standard
