#pragma once

// The atomic models that the ring, timer and fan workloads are made of.

#include <bench/engine/experiment.hpp>

namespace bench {

inline constexpr devs::Duration tick{1};
inline constexpr std::uint64_t longest_wait_ticks = 1'000'000;

/// Holds the token for one tick.
template <class Token>
class Relay : public devs::Atomic {
public:
    devs::In<Token> in{*this, "in"};
    devs::Out<Token> out{*this, "out"};

    Relay(Tally& tally, Token token, bool starts) : tally_{tally}, token_{std::move(token)} {
        if (starts) hold(tick);
    }

    void external(devs::Duration /*elapsed*/) override {
        tally_.received += std::ssize(in);
        token_ = in.front();
        hold(tick);
    }
    void output() const override { out.send(token_); }
    void internal() override { ++tally_.internal; }

private:
    Tally& tally_;
    Token token_;
};

struct UniformWait {
    devs::Duration operator()(devs::Random& random) const {
        return tick * static_cast<std::int64_t>(1 + random.below(longest_wait_ticks));
    }
};

struct FixedWait {
    devs::Duration operator()(devs::Random& /*random*/) const { return tick; }
};

/// As likely to be a few nanoseconds as a few days.
struct SpreadWait {
    devs::Duration operator()(devs::Random& random) const {
        constexpr std::uint64_t most_digits = 48;
        const std::uint64_t bound = std::uint64_t{2} << random.below(most_digits);
        return tick * static_cast<std::int64_t>(1 + random.below(bound));
    }
};

/// Fires again and again after a fresh `Wait`. Input does not move its schedule. Each `variant` is a type of its own.
template <class Wait, std::size_t variant = 0>
class Timer final : public devs::Atomic {
public:
    devs::In<int> in{*this, "in"};
    devs::Out<int> out{*this, "out"};

    explicit Timer(Tally& tally) : tally_{tally} {}

    void initialize() override { hold(Wait{}(random())); }
    void external(devs::Duration /*elapsed*/) override { tally_.received += std::ssize(in); }
    void output() const override { out.send(0); }
    void internal() override {
        ++tally_.internal;
        hold(Wait{}(random()));
    }

private:
    Tally& tally_;
};

template <class Message>
class Receiver final : public devs::Atomic {
public:
    devs::In<Message> in{*this, "in"};

    explicit Receiver(Tally& tally) : tally_{tally} {}

    void external(devs::Duration /*elapsed*/) override { tally_.received += std::ssize(in); }

private:
    Tally& tally_;
};

}  // namespace bench
