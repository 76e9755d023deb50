#include <devs/error.hpp>
#include <devs/standard/routing.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace devs::standard {

Routing::Routing(std::size_t outputs, Policy policy) : outputs_{outputs}, policy_{policy} {
    if (outputs == 0) throw ModelError{"a router needs at least one output"};
    if (policy != Policy::least_busy) return;
    loads_.resize(outputs);
    for (std::size_t output = 0; output < outputs; ++output) by_load_.emplace(0, output);
}

Routing::Routing(const std::vector<double>& weights) : Routing{weights.size(), Policy::random} {
    std::partial_sum(weights.begin(), weights.end(), std::back_inserter(running_total_));
    if (*std::min_element(weights.begin(), weights.end()) < 0 || !std::isnormal(running_total_.back())) {
        throw ModelError{"no weight may be negative, and their sum must be positive and finite"};
    }
}

std::size_t Routing::choose(Random& random) {
    if (policy_ == Policy::round_robin) return std::exchange(turn_, turn_ + 1 == outputs_ ? 0 : turn_ + 1);
    if (policy_ == Policy::least_busy) {
        const auto [load, output] = *by_load_.begin();
        set_load(output, load + 1);
        return output;
    }
    if (running_total_.empty()) return random.below(outputs_);
    const double drawn = random.uniform() * running_total_.back();
    return std::upper_bound(running_total_.begin(), running_total_.end() - 1, drawn) - running_total_.begin();
}

void Routing::finished(std::size_t output, std::size_t count) {
    // A server that others feed too reports more than it got from here.
    set_load(output, loads_[output] - std::min(count, loads_[output]));
}

void Routing::set_load(std::size_t output, std::size_t load) {
    auto entry = by_load_.extract({loads_[output], output});
    entry.value().first = loads_[output] = load;
    by_load_.insert(std::move(entry));
}

}  // namespace devs::standard
