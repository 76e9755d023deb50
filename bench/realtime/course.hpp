#pragma once

// Models that a message crosses while it is timed.

#include <bench/engine/experiment.hpp>
#include <bench/stopwatch.hpp>

namespace bench {

inline constexpr std::int64_t usual_hops = 8;

/// Passes on every message after zero time.
template <class T>
class Hop final : public devs::Atomic {
public:
    devs::In<T> in{*this, "in"};
    devs::Out<T> out{*this, "out"};

    void external(Duration /*elapsed*/) override {
        for (const T& message : in) held_.push_back(message);
        hold(Duration::zero());
    }
    void output() const override {
        for (T& message : held_) out.send(std::move(message));
    }
    void internal() override { held_.clear(); }

private:
    mutable std::vector<T> held_;
};

/// Adds `hops` of them in a line, each inside `depth` coupled models.
template <class T>
Ends<T> add_hops(devs::Coupled& top, std::int64_t hops, std::int64_t depth = 0) {
    Ends<T> line = add_wrapped<T, Hop<T>>(top, "hop0", depth);
    for (std::int64_t i = 1; i < hops; ++i) {
        const Ends<T> hop = add_wrapped<T, Hop<T>>(top, numbered("hop", i), depth);
        top.couple(*line.out, *hop.in);
        line.out = hop.out;
    }
    return line;
}

}  // namespace bench
