#pragma once

#include <rt/clock.hpp>

namespace rt::detail {

/// Maps simulated time to the wall clock and back, from one origin, so that no error adds up.
class Timeline {
public:
    static void check_speed(double speed);

    void start(Time time, Instant instant, double speed) {
        time_ = time;
        stood_since_ = instant_ = instant;
        speed_ = speed;
    }

    /// Rounded up, so that nothing fires early. `Instant::max()` if it never comes, or not before a `resume`.
    Instant deadline_of(Time time) const {
        if (time == devs::never || (paused_ && time > time_)) return Instant::max();
        const Duration ahead = speed_ == 1 ? time - time_ : scaled_to_wall(time - time_);
        return ahead >= Instant::max() - instant_ ? Instant::max() : instant_ + ahead;
    }
    /// The simulated time of a moment. All of a pause is one simulated time.
    Time time_of(Instant instant) const {
        if (instant > stood_since_ && (paused_ || instant < instant_)) return time_;
        const Duration ahead = (instant <= stood_since_ ? instant - stood_since_ : instant - instant_);
        return time_ + (speed_ == 1 ? ahead : scaled_to_simulated(ahead));
    }

    bool paused() const { return paused_; }
    void pause(Instant instant);
    void resume(Instant instant);
    void set_speed(Instant instant, double speed);
    /// Makes `time` fall at `instant`, and everything later keep its spacing.
    void slip(Time time, Instant instant);
    /// Makes `time` fall at `instant`, if it would come later and the timeline is not paused.
    void keep_up_with(Time time, Instant instant) {
        if (!paused_ && time_of(instant) < time) start(time, instant, speed_);
    }

private:
    Duration scaled_to_wall(Duration simulated) const;
    Duration scaled_to_simulated(Duration wall) const;

    // Simulated time stood at `time_` from `stood_since_` until `instant_`.
    Time time_;
    Instant stood_since_;
    Instant instant_;
    double speed_ = 1;
    bool paused_ = false;
};

}  // namespace rt::detail
