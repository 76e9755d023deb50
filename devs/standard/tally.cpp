#include <devs/error.hpp>
#include <devs/standard/tally.hpp>

#include <algorithm>
#include <cmath>

namespace devs::standard {

bool Tally::add(double number, Time now) {
    if (!std::isfinite(number)) throw Error{"port \"in\" got a number that is not finite"};
    if (measure_ == Measure::level) {
        weigh_level(now);
        level_ = number;
        level_since_ = std::max(now, start_);
    }
    if (now < start_) return false;
    if (measure_ != Measure::level)
        weigh(measure_ == Measure::age ? to_seconds(now.time_since_epoch()) - number : number, 1);
    ++count_;
    return true;
}

// Welford's update, which keeps its precision where the spread is small beside the mean.
void Tally::weigh(double sample, double weight) {
    weight_ += weight;
    const double distance = sample - mean_;
    mean_ += distance * (weight / weight_);
    squares_ += weight * distance * (sample - mean_);
    min_ = std::fmin(min_, sample);
    max_ = std::fmax(max_, sample);
}

void Tally::weigh_level(Time now) {
    if (level_ && now > level_since_) weigh(*level_, to_seconds(now - level_since_));
}

Summary Tally::summary(Time now) const {
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    Tally closed = *this;
    closed.weigh_level(now);
    const double freedom = measure_ == Measure::level ? closed.weight_ : closed.weight_ - 1;
    return {count_, closed.weight_ > 0 ? closed.mean_ : none, freedom > 0 ? std::sqrt(closed.squares_ / freedom) : none,
            closed.min_, closed.max_};
}

}  // namespace devs::standard
