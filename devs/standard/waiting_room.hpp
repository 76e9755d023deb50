#pragma once

#include <devs/standard/line.hpp>
#include <devs/standard/ports.hpp>

namespace devs::standard {

struct WaitingRules {
    /// How many may wait; any more leave on "dropped". Without one, `max_held` applies.
    std::optional<std::size_t> capacity;
    bool last_in_first_out = false;
};

/// What a queue and a server share: values arrive, wait their turn and are dropped if there is no room.
template <class T>
class WaitingRoom : public Atomic {
public:
    Inlet<T> in;
    Outlet<T> out;
    Outlet<T> dropped;
    /// With each value on `out`, the seconds that it waited.
    Out<double> wait{*this, "wait"};

protected:
    struct Waiting {
        T value;
        Time arrival;
    };

    WaitingRoom(WaitingRules rules, Form form)
        : in{*this, "in", form}, out{*this, "out", form}, dropped{*this, "dropped", form}, rules_{rules} {}

    /// Takes in the bag. `pass` gets each value whose turn has come, for as long as `has_turn` says that one has.
    template <class HasTurn, class Pass>
    void admit(HasTurn has_turn, Pass pass) {
        release(has_turn, pass);
        for (const Slot message : in.bag()) {
            Waiting arrived{in.copy(message), now()};
            if (has_turn()) {
                pass(std::move(arrived));
            } else if (line_.size() == rules_.capacity) {
                refused_.push_back(std::move(arrived.value));
            } else {
                if (!rules_.capacity) check_room(line_.size());
                line_.push(std::move(arrived));
            }
        }
    }
    template <class HasTurn, class Pass>
    void release(HasTurn has_turn, Pass pass) {
        while (!line_.empty() && has_turn()) pass(rules_.last_in_first_out ? line_.take_back() : line_.take_front());
    }
    void send_refused() const {
        for (T& value : refused_) dropped.send(std::move(value));
        refused_.clear();
    }
    bool has_refused() const { return !refused_.empty(); }
    std::size_t waiting() const { return line_.size(); }

private:
    WaitingRules rules_;
    Line<Waiting> line_;
    mutable std::vector<T> refused_;
};

}  // namespace devs::standard
