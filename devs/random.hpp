#pragma once

#include <cstdint>
#include <string_view>

namespace devs {

/// A stream of random numbers (SplitMix64). It also serves as the generator of <random>'s distributions.
class Random {
public:
    using result_type = std::uint64_t;

    explicit Random(std::uint64_t seed = 0) : state_{seed} {}

    /// An independent stream that depends only on this one's state and on `name`. This one does not move.
    [[nodiscard]] Random derive(std::string_view name) const;

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return ~result_type{0}; }

    result_type operator()() {
        std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
        return mixed ^ (mixed >> 31);
    }

    /// A whole number in [0, bound).
    std::uint64_t below(std::uint64_t bound) {
        return static_cast<std::uint64_t>((static_cast<__uint128_t>((*this)()) * bound) >> 64);
    }
    /// In [0, 1).
    double uniform() { return static_cast<double>((*this)() >> 11) * 0x1p-53; }
    double uniform(double low, double high) { return low + (high - low) * uniform(); }
    bool chance(double probability) { return uniform() < probability; }
    double exponential(double mean);
    double normal(double mean, double deviation);

private:
    std::uint64_t state_;
};

}  // namespace devs
