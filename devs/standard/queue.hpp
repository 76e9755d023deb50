#pragma once

#include <devs/standard/level.hpp>
#include <devs/standard/waiting_room.hpp>

namespace devs::standard {

/// Holds values until they are called for. Each message on `next` calls for one, at once or when it comes.
template <class T, class Signal = T>
class Queue final : public WaitingRoom<T> {
public:
    Inlet<Signal> next;
    /// How many wait.
    Level length{*this, "length"};

    /// `ready` values are called for from the start.
    explicit Queue(WaitingRules rules = {}, std::uint64_t ready = 1, Form form = nullptr, Form signal = nullptr)
        : WaitingRoom<T>{rules, form}, next{*this, "next", signal}, calls_{ready} {}

    void initialize() override { this->hold(Duration::zero()); }
    void external(Duration /*elapsed*/) override {
        calls_ += next.bag().size();
        this->admit([&] { return calls_ > 0; },
                    [&](Waiting&& called) {
                        --calls_;
                        leaving_.push_back(std::move(called));
                    });
        if (!leaving_.empty() || this->has_refused() || length.has_news(this->waiting())) this->hold(Duration::zero());
    }
    void output() const override {
        for (Waiting& called : leaving_) {
            this->out.send(std::move(called.value));
            this->wait.send(to_seconds(this->now() - called.arrival));
        }
        this->send_refused();
        length.tell(this->waiting());
    }
    void internal() override { leaving_.clear(); }
    std::string state() const override {
        return std::to_string(this->waiting()) + " waiting, " + std::to_string(calls_) + " called for";
    }

private:
    using Waiting = typename WaitingRoom<T>::Waiting;

    std::uint64_t calls_;
    mutable std::vector<Waiting> leaving_;
};

}  // namespace devs::standard
