#pragma once

#include <devs/standard/ports.hpp>
#include <devs/standard/random_time.hpp>

namespace devs::standard {

struct GeneratorSettings {
    RandomTime period;
    RandomTime start = Duration::zero();
    std::optional<std::uint64_t> count;  ///< Endless without.
};

/// Sends 1, 2, 3... at start, start + period and so on.
template <class T>
class Generator final : public Atomic {
public:
    /// Makes the message with this number, at this time.
    using Make = std::function<T(std::int64_t number, Time now)>;

    Outlet<T> out;

    explicit Generator(GeneratorSettings settings)
        : Generator{settings, [](std::int64_t number, Time) { return T(number); }} {}
    Generator(GeneratorSettings settings, Make make, Form form = nullptr)
        : out{*this, "out", form}, settings_{settings}, make_{std::move(make)} {}

    void initialize() override { wait(settings_.start); }
    void output() const override { out.send(make_(static_cast<std::int64_t>(sent_ + 1), now())); }
    void internal() override {
        ++sent_;
        wait(settings_.period);
    }
    std::string state() const override { return std::to_string(sent_) + " sent"; }

private:
    void wait(const RandomTime& time) {
        if (settings_.count != sent_) hold(time.draw(random()));
    }

    GeneratorSettings settings_;
    Make make_;
    std::uint64_t sent_ = 0;
};

}  // namespace devs::standard
