#pragma once

#include <array>
#include <string_view>

namespace bench {

struct Percentile {
    std::string_view key;
    std::string_view label;
    std::size_t per_mille;
};

/// The points of a latency distribution that a row holds.
inline constexpr std::array<Percentile, 7> percentiles{{{"p50_us", "p50", 500},
                                                        {"p75_us", "p75", 750},
                                                        {"p90_us", "p90", 900},
                                                        {"p95_us", "p95", 950},
                                                        {"p99_us", "p99", 990},
                                                        {"p999_us", "p99.9", 999},
                                                        {"max_us", "max", 1000}}};

}  // namespace bench
