#pragma once

#include <bench/row.hpp>
#include <devs/options.hpp>

#include <functional>
#include <span>

namespace devs {
class Registry;
}

namespace bench {

struct Settings {
    bool keep_hierarchy = false;
    bool classic = false;
    bool realtime = false;
    /// For `agent`. Without these files, it times the default agent on a capture that is built in.
    const devs::Registry* registry = nullptr;
    std::optional<std::string> agent_file;
    std::optional<std::string> capture_file;
    /// An engine row is the median of this many runs, and a real-time row takes turns with its baseline this often.
    int repeats = 3;

    devs::Options run_options() const { return {.classic = classic, .keep_hierarchy = keep_hierarchy}; }
};

/// A whole number that sets a workload's size.
struct Parameter {
    std::string_view name;
    std::int64_t usual;
    std::int64_t least;
    std::int64_t most;
};

/// One value for each of the workload's parameters.
using Sizes = std::span<const std::int64_t>;

struct Workload {
    /// One or two words, such as "ring" or "inject spin".
    std::string name;
    std::vector<Parameter> parameters;
    std::string description;
    std::function<Row(Sizes, const Settings&)> measure;
    /// Runs in virtual time, or with `Settings::realtime` against the wall clock.
    bool either_time = false;
    /// Its counts hold in classic DEVS too.
    bool either_semantics = true;
};

std::vector<Workload> devstone_workloads();
std::vector<Workload> network_workloads();
std::vector<Workload> timer_workloads();
std::vector<Workload> routing_workloads();
std::vector<Workload> activity_workloads();
std::vector<Workload> flood_workloads();
std::vector<Workload> udp_workloads();
std::vector<Workload> node_workloads();
std::vector<Workload> churn_workloads();
std::vector<Workload> agent_workloads();

}  // namespace bench
