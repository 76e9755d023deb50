#include <devs/error.hpp>
#include <rt/execution/timeline.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace rt::detail {
namespace {

// Half the clock's range, so that adding the origin cannot overflow.
Duration saturated(long double nanoseconds) {
    constexpr auto limit = static_cast<long double>(Duration::max().count() / 2);  // NOLINT(bugprone-integer-division)
    return Duration{static_cast<Duration::rep>(std::clamp(nanoseconds, -limit, limit))};
}

}  // namespace

void Timeline::check_speed(double speed) {
    if (!(speed > 0) || std::isinf(speed)) {
        throw devs::ModelError{fmt::format("the speed must be a positive number, and is {}", speed)};
    }
}

Duration Timeline::scaled_to_wall(Duration simulated) const {
    return saturated(std::ceil(static_cast<long double>(simulated.count()) / speed_));
}

Duration Timeline::scaled_to_simulated(Duration wall) const {
    return saturated(std::floor(static_cast<long double>(wall.count()) * speed_));
}

void Timeline::pause(Instant instant) {
    if (paused_) return;
    start(time_of(instant), instant, speed_);
    paused_ = true;
}

void Timeline::resume(Instant instant) {
    if (std::exchange(paused_, false)) instant_ = instant;
}

void Timeline::set_speed(Instant instant, double speed) {
    if (!paused_) start(time_of(instant), instant, speed_);
    speed_ = speed;
}

void Timeline::slip(Time time, Instant instant) {
    stood_since_ = deadline_of(time);
    time_ = time;
    instant_ = instant;
}

}  // namespace rt::detail
