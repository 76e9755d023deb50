#pragma once

#include <chrono>
#include <string>

namespace bench {

/// Where and with what a run was measured.
struct Machine {
    std::string processor;
    int cores = 0;
    std::string system;
    std::string build;
    double clock_ns = 0;
};

Machine this_machine();
/// What one reading of the steady clock takes. Every latency includes one.
std::chrono::duration<double, std::nano> clock_cost();
/// Three lines.
std::string describe(const Machine& machine);

}  // namespace bench
