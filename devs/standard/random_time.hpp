#pragma once

#include <devs/params.hpp>
#include <devs/random.hpp>

#include <optional>

namespace devs::standard {

/// A duration that is fixed, or drawn anew each time.
class RandomTime {
public:
    template <class Rep, class Period>
    RandomTime(std::chrono::duration<Rep, Period> fixed) : RandomTime{Shape::fixed, to_duration(fixed), {}} {}

    static RandomTime exponential(Duration mean) { return {Shape::exponential, mean, {}}; }
    static RandomTime uniform(Duration low, Duration high) { return {Shape::uniform, low, high}; }
    /// A negative draw is drawn again.
    static RandomTime normal(Duration mean, Duration deviation) { return {Shape::normal, mean, deviation}; }
    /// A duration, {"exponential": MEAN}, {"uniform": [LOW, HIGH]} or {"normal": [MEAN, DEVIATION]}.
    static RandomTime read(const Params& params, std::string_view name, std::optional<Duration> fallback = {});

    Duration draw(Random& random) const { return shape_ == Shape::fixed ? first_ : draw_random(random); }
    bool always_zero() const { return first_ == Duration::zero() && second_ == Duration::zero(); }

private:
    enum class Shape { fixed, exponential, uniform, normal };

    RandomTime(Shape shape, Duration first, Duration second);
    Duration draw_random(Random& random) const;

    Shape shape_;
    Duration first_;
    Duration second_;
};

/// `now + wait`, or an `Error` if the clock cannot count that far.
Time later(Time now, Duration wait);

}  // namespace devs::standard
