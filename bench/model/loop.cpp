#include <bench/model/loop.hpp>
#include <rt/cli/program.hpp>
#include <rt/platform/thread.hpp>
#include <rt/stream/progress.hpp>

#include <future>

namespace bench {
namespace {

/// Runs on a thread of its own, until `ended` is ready.
void send_script(const Loop& loop, std::int64_t count, rt::Executor& executor, Ledger& ledger,
                 const std::future<void>& ended) {
    // Or a busy machine would stall the sender, and the model would be blamed.
    if (loop.options.priority) rt::platform::set_realtime_priority(*loop.options.priority);
    std::vector<devs::Port*> ports;
    ports.reserve(loop.script.size());
    for (const ScriptLine& line : loop.script)
        ports.push_back(executor.model().find_port(devs::Direction::input, line.port));

    const Duration grace = std::max<Duration>(std::chrono::seconds{1}, 10 * loop.terms.deadline);
    const Instant give_up = wall_time() + count * loop.period + grace;
    rt::Progress progress;
    Schedule schedule{loop.period};
    std::int64_t sent = 0;
    for (std::size_t at = 0; sent < count && wall_time() < give_up; at = (at + 1) % ports.size()) {
        const ScriptLine& line = loop.script[at];
        devs::Value message = line.form->copy(line.message.slot());
        if (line.port != loop.from) {
            ledger.note_sent(std::nullopt);
            executor.inject_value(*ports[at], std::move(message));
            continue;
        }
        if (ended.wait_until(schedule.next_due()) == std::future_status::ready) return;
        schedule.send([&](Instant counted_from) {
            ledger.note_sent(counted_from);
            executor.inject_value(*ports[at], std::move(message));
        });
        progress.show(static_cast<double>(++sent) / static_cast<double>(count), loop.file.name());
    }
    ended.wait_until(give_up);
}

}  // namespace

Findings run_loop(const Loop& loop, std::int64_t inputs, bool profiled) {
    const std::int64_t warm_up = warm_up_for({inputs, loop.period});
    const std::unique_ptr<devs::Coupled> model = loop.file.build();
    Ledger ledger{loop.terms, warm_up, inputs};
    rt::ExecutorOptions options = loop.options;
    options.stop_on_signals = true;
    options.journal = &ledger;
    if (profiled) options.run.observers.push_back(&ledger.profile());
    rt::RealTimeExecutor executor{*model, options};
    ledger.watch(executor, *model->find_port(devs::Direction::output, loop.to));

    const rt::OpenInput open = executor.open();
    Usage usage;
    std::future<void> sender;
    {
        std::promise<void> end;  // Its destruction tells the sender, however the run ends.
        sender = std::async(std::launch::async, [&, ended = end.get_future()] {
            rt::cli::run_and_finally([&] { send_script(loop, warm_up + inputs, executor, ledger, ended); },
                                     [&](const std::exception_ptr&) { executor.stop(); });
        });
        usage.add([&] { executor.run(); });
    }
    sender.get();
    Findings findings = ledger.close(/*interrupted=*/executor.stop_signal() != 0);
    findings.cpu_percent = usage.cpu_percent();
    return findings;
}

}  // namespace bench
