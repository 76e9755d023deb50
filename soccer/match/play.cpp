#include <soccer/match/play.hpp>

#include <devs/error.hpp>
#include <rt/cli/replay.hpp>
#include <rt/executor.hpp>
#include <rt/platform/stop_signals.hpp>
#include <soccer/match/match_files.hpp>

namespace soccer::match {
namespace {

/// Takes the outputs of the match's model to wherever the settings want them.
class Spectator {
public:
    explicit Spectator(const MatchSettings& settings) : settings_{settings} {}

    void open(const devs::ModelFile& model, std::uint64_t seed, const std::string& recording) {
        result_.seed = seed;
        std::vector<std::string> in_use = model.sources();
        in_use.insert(in_use.end(), {recording, settings_.run.trace});
        if (settings_.folder) files_.emplace(*settings_.folder, seed, in_use);
    }

    void see(const devs::Port& port, devs::Slot message) {
        if (port.type() == devs::message_type<AllBeliefs>) {
            if (files_) files_->add(message.as<AllBeliefs>());
            seen_all_ = result_.statistics.finished;
            return;
        }
        const Scene& scene = message.as<Scene>();
        result_.statistics.add(scene);
        if (files_) files_->add(scene);
        if (settings_.on_scene) settings_.on_scene(scene);
    }
    /// The run must then be stopped, as an agent may keep a timer going for ever.
    bool seen_all() const { return seen_all_; }

    MatchResult during(const std::function<void()>& run) {
        rt::cli::run_and_finally(run, [this](const std::exception_ptr&) {
            if (files_) files_->close();
        });
        return result_;
    }

private:
    const MatchSettings& settings_;
    std::optional<MatchFiles> files_;
    MatchResult result_;
    bool seen_all_ = false;
};

std::vector<std::string> match_files_in(const std::optional<std::filesystem::path>& folder) {
    if (!folder) return {};
    return {*folder / log_name, *folder / page_name};
}

void play_in_virtual_time(devs::Model& model, const devs::Options& options, Spectator& spectator) {
    devs::RootCoordinator root{model, options};
    root.on_output([&](const devs::Port& port, devs::Slot message) { spectator.see(port, message); });
    while (!spectator.seen_all() && rt::platform::StopSignals::received() == 0) root.run_until(root.next_time());
}

void play_in_real_time(devs::Model& model, const rt::ExecutorOptions& options, Spectator& spectator) {
    rt::RealTimeExecutor executor{model, options};
    executor.on_output([&](const devs::Port& port, devs::Slot message) {
        spectator.see(port, message);
        if (spectator.seen_all()) executor.stop();
    });
    executor.run();
}

}  // namespace

MatchResult play_match(const MatchSettings& settings, const devs::Registry& registry) {
    // Spinning would buy microseconds, and a cycle is a tenth of a second.
    rt::ExecutorOptions options{
        .wait = rt::Wait::sleep, .placement = rt::Placement::simulated, .stop_on_signals = true};
    settings.realtime_flags.apply(options);
    rt::cli::RunArguments arguments = settings.run;
    arguments.overrides = match_overrides(settings.fixture, arguments.overrides, registry);
    const devs::LoadedModel match = load_match(registry, arguments.overrides);

    std::optional<rt::platform::StopSignals> signals;
    if (!settings.realtime) signals.emplace();
    arguments.other_inputs = match_files_in(settings.folder);
    rt::cli::RunFiles files{arguments, match.file, *match.model};
    settings.realtime ? files.attach(options) : files.attach(options.run);
    Spectator spectator{settings};
    spectator.open(match.file, arguments.seed, arguments.record);
    return spectator.during([&] {
        files.during([&] {
            settings.realtime ? play_in_real_time(*match.model, options, spectator)
                              : play_in_virtual_time(*match.model, options.run, spectator);
        });
    });
}

MatchResult replay_match(const std::string& recording, const MatchSettings& settings, const devs::Registry& registry) {
    Spectator spectator{settings};
    rt::cli::ReplayArguments arguments{.recording = recording, .run = settings.run, .quiet = true};
    arguments.on_output = [&](const devs::Port& port, devs::Slot message) { spectator.see(port, message); };
    const auto load = [&](const rt::RecordingHeader& header) {
        if (header.model != match_file)
            throw devs::ModelError{recording + " is not the recording of a match, but of " + header.model};
        devs::LoadedModel match = load_match(registry, header.overrides);
        spectator.open(match.file, header.seed, recording);
        return match;
    };
    return spectator.during([&] { rt::cli::replay_recording(arguments, load); });
}

}  // namespace soccer::match
