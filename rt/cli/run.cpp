#include <devs/error.hpp>
#include <rt/cli/commands.hpp>
#include <rt/cli/node_flags.hpp>
#include <rt/cli/pause_signals.hpp>
#include <rt/cli/printer.hpp>
#include <rt/cli/realtime_flags.hpp>
#include <rt/cli/run_files.hpp>
#include <rt/cli/run_report.hpp>
#include <rt/io/io_section.hpp>
#include <rt/nodes/node.hpp>
#include <rt/platform/stop_signals.hpp>
#include <rt/realtime_section.hpp>
#include <rt/stream/input_feed.hpp>

#include <fmt/format.h>

#include <iostream>

namespace rt::cli {
namespace {

struct RunCall {
    std::string model;
    RunArguments run;
    Duration until = devs::infinity;
    std::optional<std::string> input;
    bool keep_hierarchy = false;
    bool quiet = false;
    bool stats = false;
    bool realtime = false;
    RealtimeFlags flags;
    NodeFlags nodes;

    bool in_real_time() const { return realtime || flags.any() || nodes.node(); }
};

/// What a run has in either kind of time. All that can be refused is, before any file is created.
struct PreparedRun {
    PreparedRun(const RunCall& call, const devs::Registry& registry, WhenFull when_full)
        : loaded{devs::load_model(call.model, registry, call.run.overrides)},
          share{call.nodes.node() ? std::optional{nodes::take_share(loaded, *call.nodes.node())} : std::nullopt},
          linked{call.in_real_time() ? standard_streams_of(loaded.file, foreign_links()) : StandardStreams{}},
          printer{loaded, call.quiet || linked.output || call.run.takes_standard_output(), when_full},
          files{call.run, loaded.file, *loaded.model} {
        if (linked.input && call.input == "-")
            throw devs::ModelError{"--input cannot read standard input, as a link under \"io\" does"};
        if (linked.output && call.run.takes_standard_output())
            throw devs::ModelError{"--trace and --record cannot write standard output, as a link under \"io\" does"};
        if (call.input) input.emplace(*call.input, *loaded.model, registry);
    }

    std::vector<std::string> foreign_links() const { return share ? share->foreign_links : std::vector<std::string>{}; }

    devs::LoadedModel loaded;
    std::optional<nodes::Share> share;
    StandardStreams linked;
    std::optional<InputLines> input;
    Printer printer;
    RunFiles files;
};

class VirtualRun {
public:
    VirtualRun(PreparedRun& run, const devs::Options& options) : run_{run}, root_{*run.loaded.model, options} {
        root_.on_output(
            [this](const devs::Port& port, devs::Slot message) { run_.printer.print(root_.now(), port, message); });
    }

    void run_until(Time until) {
        while (std::optional<InputLine> line = next_line()) {
            if (!line->time) run_.input->reader().refuse("it has no \"t\", which only a --realtime run can do without");
            if (*line->time > until || !run_instants_through(*line->time - Duration{1})) break;
            root_.run_before(*line->time);
            root_.inject_value(*line->port, std::move(line->message));
        }
        run_instants_through(std::min(until, devs::never - Duration{1}));
    }
    Time now() const { return root_.now(); }
    std::uint64_t instants() const { return instants_; }

private:
    std::optional<InputLine> next_line() {
        if (!run_.input) return std::nullopt;
        for (;;) {
            if (std::optional<InputLine> line = run_.input->next(); line || run_.input->reader().ended()) return line;
            run_.printer.out().flush();
            run_.files.flush();
            if (!run_.input->reader().wait()) return std::nullopt;
        }
    }

    // False if a signal has come.
    bool run_instants_through(Time last) {
        for (; platform::StopSignals::received() == 0; ++instants_) {
            const Time time = root_.next_time();
            if (time > last) return true;
            root_.run_until(time);
            run_.printer.out().flush_if_idle();
        }
        return false;
    }

    PreparedRun& run_;
    devs::RootCoordinator root_;
    std::uint64_t instants_ = 0;
};

void run_in_virtual_time(const RunCall& call, const devs::Registry& registry) {
    PreparedRun prepared{call, registry, WhenFull::wait};
    if (!call.input && !prepared.loaded.file.section("io").names().empty())
        warn("the links under \"io\" open only with --realtime");
    devs::Options options{.keep_hierarchy = call.keep_hierarchy};
    prepared.files.attach(options);

    const platform::StopSignals signals;
    const auto began = std::chrono::steady_clock::now();
    prepared.printer.during([&] {
        prepared.files.during([&] {
            VirtualRun run{prepared, options};
            run.run_until(Time{call.until});
            if (const int signal = platform::StopSignals::received()) report_stop(signal, run.now());
            if (!call.stats) return;
            std::cerr << fmt::format("{} up to {} s, in {:.3f} s\n", counted(run.instants(), "instant"),
                                     devs::format_seconds(run.now()),
                                     devs::to_seconds(std::chrono::steady_clock::now() - began));
        });
    });
}

void execute(Executor& executor, PreparedRun& prepared, const RunCall& call) {
    attach_io(executor, prepared.loaded.file, prepared.foreign_links());
    apply_expiries(executor, prepared.loaded.file);
    if (prepared.input) executor.attach<InputFeed>(*prepared.input, overdue_line_warning());
    pause_on_signals(executor);
    executor.on_output(
        [&](const devs::Port& port, devs::Slot message) { prepared.printer.print(executor.now(), port, message); });

    const auto report = [&] {
        if (executor.stop_signal() != 0) {
            report_stop(executor.stop_signal(), executor.now());
            prepared.printer.out().hurry();
            prepared.files.hurry();
        }
        // Their senders count them as delivered.
        if (const std::size_t left = executor.statistics().inputs_left; prepared.share && left != 0)
            warn(counted(left, "input") + " had arrived and not yet run");
        call.stats ? report_statistics(executor.statistics()) : report_troubles(executor.statistics());
    };
    run_and_finally([&] { executor.run(); }, [&](const std::exception_ptr&) { report(); });
}

void run_in_real_time(const RunCall& call, const devs::Registry& registry) {
    PreparedRun prepared{call, registry, WhenFull::fail};
    ExecutorOptions options = realtime_options(prepared.loaded.file);
    call.flags.apply(options);
    options.run.keep_hierarchy = call.keep_hierarchy;
    options.until = Time{call.until};
    options.stop_on_signals = true;
    options.on_idle = [&] { prepared.printer.out().flush(); };
    warn_of_troubles(options);
    std::unique_ptr<nodes::Node> node;
    if (prepared.share)
        node = std::make_unique<nodes::Node>(*prepared.share, call.nodes.settings(options, call.run.seed));
    prepared.files.attach(options);

    prepared.printer.during([&] {
        prepared.files.during([&] {
            RealTimeExecutor executor{*prepared.loaded.model, options};
            if (node) executor.adopt(std::move(node));
            execute(executor, prepared, call);
        });
    });
}

}  // namespace

void add_run(Program& program, const devs::Registry& registry) {
    Command& command = program.command("run", "Runs a model, and prints each of its outputs as a line of JSON");
    auto& call = command.keep<RunCall>();
    command.argument("MODEL", call.model, "The model file");
    command.option("--until", "DURATION", call.until, "Ends after the events at this simulated time");
    command.option("--input", "FILE", call.input,
                   "Feeds lines like the printed ones to the inputs; - is standard input");
    add_run_options(command, call.run);
    command.flag("--keep-hierarchy", call.keep_hierarchy, "Gives every coupled model a coordinator of its own");
    command.flag("--quiet", call.quiet, "Prints no outputs");
    command.flag("--stats", call.stats, "Reports at the end how long the run took, or how well it kept time");
    command.flag("--realtime", call.realtime, "Runs against the wall clock; each option below implies it");
    call.flags.declare(command);
    call.nodes.declare(command);
    command.action([&call, &registry] {
        if (call.input) call.run.other_inputs = {*call.input};
        call.nodes.add_to(call.run);
        (call.in_real_time() ? run_in_real_time : run_in_virtual_time)(call, registry);
    });
}

}  // namespace rt::cli
