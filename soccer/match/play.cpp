#include <soccer/match/play.hpp>

#include <devs/error.hpp>
#include <rt/executor.hpp>
#include <soccer/match/game_log.hpp>
#include <soccer/match/replay_page.hpp>

#include <fmt/core.h>

#include <csignal>
#include <fstream>

namespace soccer::match {
namespace {

volatile std::sig_atomic_t interrupted = 0;

/// The game log, which is written as the match goes, and the page, which is written at its end.
class MatchFiles {
public:
    MatchFiles(const std::filesystem::path& folder, std::uint64_t seed) : folder_{folder}, page_{seed} {
        std::error_code error;
        std::filesystem::create_directories(folder, error);
        if (error)
            throw devs::ModelError{fmt::format("cannot make the folder {}: {}", folder.string(), error.message())};
        page_file_.open(folder / page_name, std::ios::binary);
        check<devs::ModelError>(page_file_, page_name);
        log_file_.open(folder / log_name, std::ios::binary);
        check<devs::ModelError>(log_file_, log_name);
    }

    void add(const Scene& scene) {
        scene_ = scene;
        log_.add(scene);
        check<devs::RunError>(log_file_, log_name);
    }
    void add(const AllBeliefs& beliefs) { page_.add(scene_, beliefs); }

    void close() {
        page_file_ << page_.html();
        page_file_.close();
        check<devs::RunError>(page_file_, page_name);
        log_file_.close();
        check<devs::RunError>(log_file_, log_name);
    }

private:
    template <class Error>
    void check(const std::ofstream& file, const std::filesystem::path& name) const {
        if (file) return;
        const std::string cause = std::generic_category().message(errno);
        throw Error{fmt::format("cannot write {}: {}", (folder_ / name).string(), cause)};
    }

    std::filesystem::path folder_;
    std::ofstream log_file_;
    std::ofstream page_file_;
    GameLog log_{log_file_};
    ReplayPage page_;
    Scene scene_;
};

}  // namespace

Statistics play_match(const MatchSettings& settings, const devs::Registry& registry) {
    rt::cli::RunArguments arguments = settings.run;
    const std::vector<std::string> fixed = fixture_overrides(settings.fixture, registry);
    arguments.overrides.insert(arguments.overrides.begin(), fixed.begin(), fixed.end());
    const devs::LoadedModel match = load_match(registry, arguments.overrides);

    // Spinning would buy microseconds, and a cycle is a tenth of a second.
    rt::ExecutorOptions options{
        .speed = settings.speed, .wait = rt::Wait::sleep, .placement = settings.placement, .stop_on_signals = true};
    rt::cli::RunFiles run_files{arguments, match.file, *match.model};
    settings.realtime ? run_files.attach(options) : run_files.attach(options.run);
    std::optional<MatchFiles> files;
    if (settings.folder) files.emplace(*settings.folder, arguments.seed);

    Statistics statistics;
    const auto listen = [&](const devs::Port& port, devs::Slot message) {
        if (port.type() == devs::message_type<Scene>) {
            const Scene& scene = message.as<Scene>();
            statistics.add(scene);
            if (files) files->add(scene);
            if (settings.on_scene) settings.on_scene(scene);
        } else if (files) {
            files->add(message.as<AllBeliefs>());
        }
    };
    const auto run = [&] {
        if (settings.realtime) {
            rt::RealTimeExecutor executor{*match.model, options};
            executor.on_output(listen);
            return executor.run();
        }
        devs::RootCoordinator root{*match.model, options.run};
        root.on_output(listen);
        for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = 1; });
        while (interrupted == 0 && root.next_time() != devs::never) root.run_until(root.next_time());
    };
    std::exception_ptr failure;
    try {
        run_files.during(run);
    } catch (...) {
        failure = std::current_exception();
    }
    if (files) files->close();
    if (failure) std::rethrow_exception(failure);
    return statistics;
}

}  // namespace soccer::match
