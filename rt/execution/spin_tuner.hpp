#pragma once

#include <rt/clock.hpp>

#include <algorithm>
#include <utility>

namespace rt::detail {

/// Learns how early a thread must ask to be woken in order to be awake at a deadline, and keeps the spinning that
/// follows within a share of the core.
class SpinTuner {
public:
    /// How long before a deadline to stop sleeping.
    Duration lead(Instant now, double budget) {
        const Duration passed = std::min<Duration>(now - std::exchange(credited_at_, now), std::chrono::seconds{1});
        credit_ = std::min(most_credit, credit_ + std::chrono::duration_cast<Duration>(passed * budget));
        // Short of credit it wakes later, which gives up the rare long wake-ups and keeps the usual ones.
        return std::clamp(credit_ / 8, Duration::zero(), lead_);
    }
    void spent(Duration spinning) { credit_ -= spinning; }

    /// Steps up 49 times as far as down, so the lead settles where one wake-up in 50 is later than it.
    void woke(Duration after_alarm) {
        constexpr int up = 10;
        constexpr int down = up * 49;
        lead_ = after_alarm + margin > lead_ ? std::min(most_lead, lead_ + lead_ / up) : lead_ - lead_ / down;
    }

private:
    static constexpr Duration margin = std::chrono::microseconds{3};  // From waking to being ready to spin.
    static constexpr Duration most_lead = std::chrono::microseconds{500};
    static constexpr Duration most_credit = std::chrono::milliseconds{2};

    Duration lead_ = std::chrono::microseconds{60};
    Duration credit_ = most_credit;
    Instant credited_at_;
};

}  // namespace rt::detail
