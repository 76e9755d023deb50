#pragma once

#include <soccer/world/sensor_bounds.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>

namespace soccer {

/// The claim that a weighted sum of a state's elements lies in an interval, which is all that a quantised reading says.
template <std::size_t N>
struct Bound {
    std::array<double, N> weights{};
    Interval interval;
    double blur = 0;  ///< The variance of what the weighted sum leaves out.

    // What this bound has added to the belief so far, so that applying it again replaces that and does not repeat it.
    double precision = 0;
    double weighted_mean = 0;
};

/// A normal belief about N numbers: a Kalman filter's state, which takes its measurements as bounds.
template <std::size_t N>
struct Gaussian {
    using Vector = std::array<double, N>;
    using Matrix = std::array<Vector, N>;

    Vector mean{};
    Matrix covariance{};

    /// Carries the covariance through a linear step; the mean is the caller's to move.
    void spread_through(const Matrix& step) {
        Matrix half{};
        for (std::size_t row = 0; row < N; ++row) half[row] = covariance_with(step[row]);
        for (std::size_t row = 0; row < N; ++row) {
            for (std::size_t column = 0; column < N; ++column) covariance[row][column] = dot(half[row], step[column]);
        }
    }

    /// Adds an unknown multiple of `direction`.
    void add_noise(const Vector& direction, double variance) {
        for (std::size_t row = 0; row < N; ++row) {
            for (std::size_t column = 0; column < N; ++column) {
                covariance[row][column] += direction[row] * direction[column] * variance;
            }
        }
    }

    /// Becomes the closest normal belief to a mixture in which `other` has this share.
    void blend(const Gaussian& other, double share) {
        Vector gap{};
        for (std::size_t row = 0; row < N; ++row) {
            gap[row] = other.mean[row] - mean[row];
            mean[row] += share * gap[row];
            for (std::size_t column = 0; column < N; ++column) {
                covariance[row][column] += share * (other.covariance[row][column] - covariance[row][column]);
            }
        }
        add_noise(gap, share * (1 - share));
    }

    /// Takes in that the weighted sum is `value`, give or take noise of this variance.
    void measure(const Vector& weights, double value, double variance) {
        const Vector gain = covariance_with(weights);
        const double total = dot(weights, gain) + variance;
        const double surprise = value - dot(weights, mean);
        for (std::size_t row = 0; row < N; ++row) mean[row] += gain[row] * surprise / total;
        add_noise(gain, -1 / total);
    }

    /// Cuts off what lies outside the bound and keeps the mean and covariance of the rest. A second pass over the same
    /// bounds refines the first (expectation propagation). Returns how likely the bound was; if it was beyond belief,
    /// returns 0 and changes nothing.
    double apply(Bound<N>& bound) {
        constexpr double certain = 3;        // standard deviations: a bound this far out on both sides says nothing
        constexpr double beyond_belief = 4;  // likewise
        const Vector gain = covariance_with(bound.weights);
        const double now_mean = dot(bound.weights, mean);
        const double now_variance = dot(bound.weights, gain);

        double prior_mean = now_mean;
        double prior_variance = now_variance;
        if (bound.precision > 0) {
            prior_variance = 1 / (1 / now_variance - bound.precision);
            prior_mean = prior_variance * (now_mean / now_variance - bound.weighted_mean);
        }
        if (!(prior_variance > 0)) return 0;
        const double scale = 1 / std::sqrt(prior_variance + bound.blur);
        const double low = (bound.interval.low - prior_mean) * scale;
        const double high = (bound.interval.high - prior_mean) * scale;
        if (!(low < beyond_belief && high > -beyond_belief)) return 0;
        if (low < -certain && high > certain && bound.precision == 0) return 1;

        const Slice slice = standard_normal_between(low, high);
        const double new_mean = prior_mean + prior_variance * scale * slice.mean;
        const double new_variance = prior_variance * (1 - prior_variance * scale * scale * (1 - slice.variance));
        if (!(new_variance > 0)) return 0;
        bound.precision = 1 / new_variance - 1 / prior_variance;
        bound.weighted_mean = new_mean / new_variance - prior_mean / prior_variance;
        for (std::size_t row = 0; row < N; ++row) mean[row] += gain[row] * (new_mean - now_mean) / now_variance;
        add_noise(gain, (new_variance - now_variance) / (now_variance * now_variance));
        return slice.chance;
    }

private:
    struct Slice {
        double chance;
        double mean;
        double variance;
    };

    static Slice standard_normal_between(double low, double high) {
        const auto density = [](double x) {
            return std::exp(-x * x / 2) * (std::numbers::inv_sqrtpi / std::numbers::sqrt2);
        };
        // Across a thin slice the density is all but straight, and the exact formulas would cancel their own digits.
        constexpr double thin = 0.5;
        if (const Interval slice{low, high}; slice.width() < thin) {
            return {density(slice.middle()) * slice.width(), slice.middle() * (1 - slice.variance()), slice.variance()};
        }
        // Usually only one end cuts anything off.
        constexpr double negligible = 5;
        const auto tail = [](double x) { return x > negligible ? 0 : std::erfc(x / std::numbers::sqrt2) / 2; };
        const double at_low = low < -negligible ? 0 : density(low);
        const double at_high = high > negligible ? 0 : density(high);
        const double chance = 1 - tail(-low) - tail(high);
        const double mean = (at_low - at_high) / chance;
        return {chance, mean, 1 + (low * at_low - high * at_high) / chance - mean * mean};
    }

    static double dot(const Vector& a, const Vector& b) {
        double sum = 0;
        for (std::size_t i = 0; i < N; ++i) sum += a[i] * b[i];
        return sum;
    }

    Vector covariance_with(const Vector& weights) const {
        Vector result{};
        for (std::size_t row = 0; row < N; ++row) result[row] = dot(covariance[row], weights);
        return result;
    }
};

}  // namespace soccer
