#pragma once

#include <devs/random.hpp>

#include <set>
#include <vector>

namespace devs::standard {

/// Chooses among a router's outputs.
class Routing {
public:
    enum class Policy { round_robin, random, least_busy };

    Routing(std::size_t outputs, Policy policy = Policy::round_robin);
    /// At random, in proportion to the weights.
    explicit Routing(const std::vector<double>& weights);

    std::size_t outputs() const { return outputs_; }
    Policy policy() const { return policy_; }

    std::size_t choose(Random& random);
    /// For `least_busy`: so many values that went to this output are done.
    void finished(std::size_t output, std::size_t count);

private:
    void set_load(std::size_t output, std::size_t load);

    std::size_t outputs_;
    Policy policy_;
    std::size_t turn_ = 0;
    std::vector<double> running_total_;  // Of the weights.
    std::vector<std::size_t> loads_;
    std::set<std::pair<std::size_t, std::size_t>> by_load_;  // Load and output.
};

}  // namespace devs::standard
