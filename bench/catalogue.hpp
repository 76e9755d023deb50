#pragma once

#include <bench/workload.hpp>

#include <array>

namespace bench {

std::vector<Workload> all_workloads();

/// A flag that is part of a row's name.
struct Flag {
    std::string_view name;
    bool Settings::*setting;
    std::string_view help;
};

inline constexpr std::array<Flag, 3> flags{
    {{"--keep-hierarchy", &Settings::keep_hierarchy, "Gives every coupled model a coordinator of its own"},
     {"--classic", &Settings::classic, "Runs classic DEVS"},
     {"--realtime", &Settings::realtime, "Runs a route or agent row against the wall clock"}}};

/// A workload with its sizes and settings.
class Request {
public:
    /// `words` are a workload's name and any of its sizes and flags, as in "ring 8 16". Throws `devs::ModelError` if
    /// they are not.
    explicit Request(std::string_view words, Settings settings = {});

    /// With every size and flag spelled out.
    std::string name() const;
    Row measure() const;

private:
    Workload workload_;
    std::vector<std::int64_t> sizes_;
    Settings settings_;
};

}  // namespace bench
