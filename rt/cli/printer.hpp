#pragma once

#include <devs/model_file.hpp>
#include <rt/stream/background_writer.hpp>
#include <rt/stream/output_lines.hpp>

#include <optional>

namespace rt::cli {

/// Prints a run's outputs on standard output.
class Printer {
public:
    /// Throws `devs::ModelError` for an output that it cannot print, unless the file's "io" section may be its use.
    Printer(const devs::LoadedModel& loaded, bool quiet, WhenFull when_full);

    void print(devs::Time time, const devs::Port& port, devs::Slot message) {
        if (!lines_) return;
        lines_->append(out_.text(), time, port, message);
        out_.commit();
    }
    /// Calls `run`, and then writes all that is left, whether or not it throws.
    void during(const std::function<void()>& run);
    BackgroundWriter& out() { return out_; }

private:
    std::optional<OutputLines> lines_;
    BackgroundWriter out_;
};

}  // namespace rt::cli
