#pragma once

#include <rt/executor_options.hpp>
#include <rt/journal.hpp>
#include <rt/recording/digest.hpp>
#include <rt/recording/header.hpp>
#include <rt/stream/background_writer.hpp>

namespace rt {

/// Writes all that `replay` needs to repeat one run. Make it before the executor or the root, which it must outlive,
/// as the registry must outlive it. A write that fails ends the run.
class Recorder final : private devs::Observer, private Journal {
public:
    /// Each adds the recorder to options that are otherwise complete. Throws `devs::ModelError` if an input of `top`
    /// has no codec that works both ways, or if the file cannot be created.
    Recorder(const std::string& path, const devs::Model& top, const devs::Registry& registry, ExecutorOptions& options,
             RecordingHeader header = {});
    Recorder(const std::string& path, const devs::Model& top, const devs::Registry& registry, devs::Options& options,
             RecordingHeader header = {});

    /// Between steps: has all that has run written. An executor calls it before each wait.
    void flush() override;
    /// As `BackgroundWriter::hurry`.
    void hurry() { out_.hurry(); }
    /// After the run, with its error if it failed. Without this call, the recording reads as that of a killed run.
    void close(const std::exception_ptr& error = nullptr);

private:
    struct Input {
        const devs::MessageForm* form;
        std::string member;
    };
    using Inputs = std::unordered_map<const devs::Port*, Input>;

    Recorder(const std::string& path, const devs::Model& top, const devs::Registry& registry, devs::Options& options,
             RecordingHeader header, const ExecutorOptions* live);
    static Inputs inputs_of(const devs::Model& top, const devs::Registry& registry);

    void sent(devs::Stamp stamp, const devs::Port& port, devs::Slot message) override;
    void transitioned(devs::Stamp stamp, const devs::Atomic& model, devs::Transition kind, Duration elapsed) override;
    void activity(devs::Stamp stamp, const devs::Port& port, devs::ActivityEvent event) override;
    void removed(devs::Stamp stamp, const devs::Model& model) override { digest_.removed(stamp, model); }

    void dispatched(devs::Stamp stamp, Duration lateness) override;
    void finished(devs::Stamp stamp, const ActivityBase& activity) override;
    void expired(devs::Stamp stamp, const devs::Port& port) override;

    void before_event(devs::Stamp stamp);
    void add_check(std::string& text);
    template <class AddMembers>
    void write(devs::Stamp stamp, AddMembers add_members);

    const devs::Registry& registry_;
    Inputs inputs_;
    detail::Digest digest_;
    BackgroundWriter out_;
    bool live_;
    devs::Stamp reached_;                        // Every step before this has begun, and no other.
    std::optional<devs::Stamp> activity_begun_;  // Of an activity event whose transition has yet to be seen.
    devs::Time instant_;
    std::uint64_t instants_ = 0;
    std::uint64_t next_checked_instant_ = 0;
    std::uint64_t checked_digest_ = 0;
};

}  // namespace rt
