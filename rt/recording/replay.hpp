#pragma once

#include <devs/error.hpp>
#include <devs/options.hpp>
#include <devs/registry.hpp>
#include <rt/recording/header.hpp>
#include <rt/stream/line_reader.hpp>

namespace rt {

/// A recording that is open, with its header read. It can be replayed once.
class Recording {
public:
    /// "-" is standard input. Throws `devs::ModelError` if this is no recording, or one of another version.
    explicit Recording(const std::string& path);

    const RecordingHeader& header() const { return header_; }
    /// The entries that have yet to be read.
    LineReader& lines() { return lines_; }

private:
    LineReader lines_;
    RecordingHeader header_;
};

/// The replay has done something that the recorded run did not. The text says when.
class Divergence : public devs::RunError {
public:
    using RunError::RunError;
};

struct ReplayOptions {
    /// The seed, the start, `classic` and the environment are the recording's.
    devs::Options run;
    /// Gets each output that the recorded run passed on.
    std::function<void(devs::Time, const devs::Port&, devs::Slot)> on_output;
    /// Is asked between entries, and ends the replay with true.
    std::function<bool()> stop;
};

struct ReplayResult {
    enum class Ending : std::uint8_t {
        complete,
        cut_short,  ///< The recording has no end, as after kill -9. All its whole entries were replayed.
        stopped,
    };
    Ending ending;
    devs::Time time;
};

/// Repeats the recorded run in virtual time, on a model that is built as the recorded one was. Throws `Divergence`,
/// a `devs::ModelError` for a damaged recording, or a `devs::RunError` where the recorded run failed.
ReplayResult replay(Recording& recording, devs::Model& model, const devs::Registry& registry,
                    ReplayOptions options = {});

}  // namespace rt
