#pragma once

#include <rt/host.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace rt {

inline constexpr int recording_version = 1;

/// The first line of a recording: what the run was given before it began.
struct RecordingHeader {
    /// The model's name, and a text that changes whenever the model does, such as `ModelFile::fingerprint`.
    std::string model;
    std::string fingerprint;
    /// What followed each --set.
    std::vector<std::string> overrides;
    /// For the recording program's own use.
    std::map<std::string, std::string> notes;

    // A `Recorder` takes these from the run's options.
    std::uint64_t seed = 0;
    devs::Time start{};
    bool classic = false;
    bool realtime = false;
    std::optional<Placement> placement;
};

}  // namespace rt
