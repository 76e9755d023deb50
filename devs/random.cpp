#include <devs/random.hpp>

#include <cmath>
#include <numbers>

namespace devs {

Random Random::derive(std::string_view name) const {
    // Not std::hash, which differs between standard libraries: a seed must mean the same run everywhere.
    std::uint64_t state = Random{~state_}();
    for (std::size_t first = 0; first < name.size(); first += sizeof(state)) {
        std::uint64_t word = 0;
        for (const char letter : name.substr(first, sizeof(word)))
            word = word << 8 | static_cast<unsigned char>(letter);
        state = Random{state ^ word}();
    }
    return Random{Random{state + name.size()}()};
}

double Random::exponential(double mean) { return -mean * std::log(1 - uniform()); }

double Random::normal(double mean, double deviation) {
    const double radius = std::sqrt(exponential(2));
    return mean + deviation * radius * std::cos(2 * std::numbers::pi * uniform());
}

}  // namespace devs
