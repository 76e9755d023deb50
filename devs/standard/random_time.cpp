#include <devs/error.hpp>
#include <devs/standard/random_time.hpp>

namespace devs::standard {

RandomTime::RandomTime(Shape shape, Duration first, Duration second) : shape_{shape}, first_{first}, second_{second} {
    if (first < Duration::zero() || second < Duration::zero()) throw ModelError{"a time cannot be negative"};
    if (shape == Shape::uniform && second < first) throw ModelError{"the low end lies above the high end"};
}

RandomTime RandomTime::read(const Params& params, std::string_view name, std::optional<Duration> fallback) {
    if (params.kind(name) != Params::Kind::object) {
        return fallback ? params.get<Duration>(name, *fallback) : params.get<Duration>(name);
    }
    const Params random = params.child(name);
    const bool is_exponential = random.has("exponential");
    const bool is_uniform = random.has("uniform");
    const bool is_normal = random.has("normal");
    const RandomTime stand_in = std::chrono::seconds{1};
    if (const int given = is_exponential + is_uniform + is_normal; given != 1) {
        // Any other key is reported as unknown.
        if (given > 1 || random.names().empty())
            params.report(name, R"(give one of "exponential", "uniform" and "normal")");
        return stand_in;
    }
    if (is_exponential) return exponential(random.get<Duration>("exponential"));
    const std::string_view shape = is_uniform ? "uniform" : "normal";
    const auto pair = random.get<std::vector<Duration>>(shape);
    if (pair.size() != 2 || (is_uniform && pair[1] < pair[0])) {
        random.report(shape, is_uniform ? "write [LOW, HIGH], the low end first" : "write [MEAN, DEVIATION]");
        return stand_in;
    }
    return is_uniform ? uniform(pair[0], pair[1]) : normal(pair[0], pair[1]);
}

Duration RandomTime::draw_random(Random& random) const {
    if (shape_ == Shape::uniform)
        return first_ + Duration{random.below(static_cast<std::uint64_t>((second_ - first_).count()) + 1)};
    const auto mean = static_cast<double>(first_.count());
    double drawn = shape_ == Shape::exponential ? random.exponential(mean) : -1;
    while (drawn < 0) drawn = random.normal(mean, static_cast<double>(second_.count()));
    return to_duration(std::chrono::duration<double, std::nano>{drawn});
}

Time later(Time now, Duration wait) {
    if (wait >= never - now) throw Error{"a time of " + format_duration(wait) + " overflows the clock's 292 years"};
    return now + wait;
}

}  // namespace devs::standard
