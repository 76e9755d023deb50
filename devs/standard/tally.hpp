#pragma once

#include <devs/time.hpp>

#include <cstdint>
#include <limits>
#include <optional>

namespace devs::standard {

/// Without samples, all but the count are NaN; the deviation of values also needs two.
struct Summary {
    std::uint64_t count = 0;
    double mean = 0;
    double deviation = 0;
    double min = 0;
    double max = 0;
};

/// Sums up samples in constant memory.
class Tally {
public:
    enum class Measure {
        value,  ///< The number itself.
        age,    ///< The number is a time in seconds, and the sample is how long ago that was.
        level,  ///< The number holds until the next, and counts by how long it held.
    };

    /// What comes before `start` is left out.
    Tally(Measure measure, Time start) : measure_{measure}, start_{start}, level_since_{start} {}

    /// False if the sample is left out.
    bool add(double number, Time now);
    std::uint64_t count() const { return count_; }
    Summary summary(Time now) const;

private:
    void weigh(double sample, double weight);
    void weigh_level(Time now);

    Measure measure_;
    Time start_;
    std::optional<double> level_;
    Time level_since_;
    std::uint64_t count_ = 0;
    double weight_ = 0;
    double mean_ = 0;
    double squares_ = 0;  // Of the distances from the mean.
    double min_ = std::numeric_limits<double>::quiet_NaN();
    double max_ = std::numeric_limits<double>::quiet_NaN();
};

}  // namespace devs::standard
