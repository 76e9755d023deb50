#pragma once

#include <devs/time.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace rt {

/// Percentiles of durations in constant memory, to within 1 part in 64. The maximum is exact.
class Histogram {
public:
    /// A negative duration counts as zero.
    void add(devs::Duration sample) {
        sample = std::max(sample, devs::Duration::zero());
        const auto value = static_cast<std::uint64_t>(sample.count());
        const unsigned shift = 63U - static_cast<unsigned>(std::countl_zero(value | steps)) - step_bits;
        ++counts_[shift * steps + (value >> shift)];
        ++count_;
        max_ = std::max(max_, sample);
    }
    void merge(const Histogram& other);

    std::uint64_t count() const { return count_; }
    devs::Duration max() const { return max_; }
    /// The duration that `percent` of the samples do not exceed; zero if there are none.
    devs::Duration percentile(double percent) const;

private:
    // Each power of two is cut into equal steps.
    static constexpr unsigned step_bits = 5;
    static constexpr std::uint64_t steps = 1U << step_bits;

    std::array<std::uint64_t, (64 - step_bits) * steps> counts_{};
    std::uint64_t count_ = 0;
    devs::Duration max_{};
};

}  // namespace rt
