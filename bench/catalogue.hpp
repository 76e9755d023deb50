#pragma once

#include <bench/workload.hpp>

namespace bench {

std::vector<Workload> all_workloads();

/// A workload with its sizes and settings.
class Request {
public:
    /// `words` are a workload's name and any of its sizes, as in "ring 8 16". Throws `devs::ModelError` if they are
    /// not.
    explicit Request(std::string_view words, const Settings& settings = {});

    /// With every size and flag spelled out.
    std::string name() const;
    Row measure() const;

private:
    Workload workload_;
    std::vector<std::int64_t> sizes_;
    Settings settings_;
};

}  // namespace bench
