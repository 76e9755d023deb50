#include <rt/histogram.hpp>

#include <algorithm>
#include <cmath>

namespace rt {

void Histogram::merge(const Histogram& other) {
    for (std::size_t index = 0; index < counts_.size(); ++index) counts_[index] += other.counts_[index];
    count_ += other.count_;
    max_ = std::max(max_, other.max_);
}

devs::Duration Histogram::percentile(double percent) const {
    const auto wanted =
        std::max<std::uint64_t>(1, std::llround(std::ceil(percent * static_cast<double>(count_) / 100)));
    std::uint64_t seen = 0;
    for (std::uint64_t index = 0; index < counts_.size() && wanted < count_; ++index) {
        seen += counts_[index];
        if (seen < wanted) continue;
        const std::uint64_t shift = std::max<std::uint64_t>(index / steps, 1) - 1;
        const std::uint64_t middle = ((index - shift * steps) << shift) + (std::uint64_t{1} << shift) / 2;
        return std::min(max_, devs::Duration{static_cast<devs::Duration::rep>(middle)});
    }
    return max_;
}

}  // namespace rt
