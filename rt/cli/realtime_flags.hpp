#pragma once

#include <rt/cli/program.hpp>
#include <rt/executor_options.hpp>

namespace rt::cli {

/// The options that override a model file's "realtime" section.
struct RealtimeFlags {
    std::optional<double> speed;
    std::optional<Wait> wait;
    std::optional<Late> late;
    std::optional<Duration> tolerance;
    std::optional<Placement> placement;
    std::optional<std::uint16_t> cpu;
    std::optional<int> priority;

    void declare(Command& command);
    bool any() const { return speed || wait || late || tolerance || placement || cpu || priority; }
    /// Throws `devs::ModelError` for a value that is out of range.
    void apply(ExecutorOptions& options) const;
};

}  // namespace rt::cli
