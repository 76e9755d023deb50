#pragma once

#include <devs/observer.hpp>
#include <devs/trace/trace_format.hpp>

#include <filesystem>
#include <memory>
#include <ostream>

namespace devs {

class Registry;

struct TraceOptions {
    /// Only these models, with all that is in them, and these ports. `*` stands for any part of one name.
    std::vector<std::string> paths;
    /// By default CSV for a file that ends in ".csv", and otherwise JSON Lines.
    std::optional<TraceFormat> format;
};

/// The default format for a file of this name.
TraceFormat trace_format_of(const std::filesystem::path& file);

/// Writes a line for every transition, message and activity event of one run. Add it to `Options::observers`.
/// Nothing in a trace depends on addresses or the wall clock, except the lateness that the run's `Environment` gives.
class TraceWriter final : public Observer {
public:
    /// Throws `ModelError` if the file cannot be created. The registry gives the codecs, and outlives the writer.
    TraceWriter(const std::filesystem::path& file, const Registry& registry, TraceOptions options = {});
    TraceWriter(std::ostream& out, const Registry& registry, TraceOptions options = {});
    /// Writes what is left, but cannot report a failure as `close` does.
    ~TraceWriter() override;

    /// Before the run. Throws `ModelError` if one of the paths matches nothing. Returns, for each message type that
    /// has no JSON codec, a sentence that names a port with it. Such messages are traced by their type's name.
    std::vector<std::string> check(const Model& top) const;

    /// These two, and the run itself, throw `RunError` if the trace cannot be written.
    void flush();
    void close();

    void sent(Stamp stamp, const Port& port, Slot message) override;
    void transitioned(Stamp stamp, const Atomic& model, Transition kind, Duration elapsed) override;
    void activity(Stamp stamp, const Port& port, ActivityEvent event) override;
    void removed(Stamp stamp, const Model& model) override;

private:
    class Lines;
    std::unique_ptr<Lines> lines_;
};

}  // namespace devs
