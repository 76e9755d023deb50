#pragma once

#include <devs/options.hpp>
#include <rt/clock.hpp>
#include <rt/host.hpp>

#include <functional>
#include <optional>

namespace asio {
class io_context;
}

namespace rt {

class Journal;

enum class Wait : std::uint8_t {
    precise,  ///< Sleeps until just before the deadline, and spins for the rest.
    sleep,
    spin,  ///< Never sleeps, and takes a whole core.
};

/// What happens when an event is later than the tolerance.
enum class Late : std::uint8_t {
    catch_up,  ///< Every event runs, as fast as possible, until the run is on time again.
    slip,      ///< The origin moves, so that this event is on time and the later ones keep their spacing.
    fail,
};

struct ExecutorOptions {
    devs::Options run;
    /// The last simulated time, whose events are included. With none, the run ends when nothing is scheduled,
    /// working or open.
    Time until = devs::never;
    /// Simulated seconds in one second of the wall clock.
    double speed = 1;

    Wait wait = Wait::precise;
    /// The share of a core that `precise` may spend spinning, over all the executors on a thread.
    double spin_budget = 0.06;

    Late late = Late::catch_up;
    Duration tolerance = std::chrono::milliseconds{10};
    /// Called for each instant that begins later than the tolerance, before the policy applies.
    std::function<void(Time time, Duration lateness)> on_late;
    /// Called for each message that `Executor::expire_after` holds back.
    std::function<void(const devs::Port& port, Time time, Duration age)> on_expired;
    /// Called for each activity that misses its deadline, with the port that bears its name.
    std::function<void(const devs::Port& activity, Time time)> on_missed;
    /// Called after some steps, before the executor waits or gives way: the time to flush what listeners buffered.
    std::function<void()> on_idle;

    /// Inputs that may wait for their turn: from all threads together, and from adapters for each port. Past that,
    /// threads wait and adapters stop reading.
    std::size_t input_capacity = 65'536;
    /// Overrides every activity's own.
    std::optional<Placement> placement;
    /// The pool starts a thread whenever all are busy, up to this many, so that an overrun delays no other activity.
    std::size_t max_workers = 1024;

    /// Pins the executor's thread to this core. Workers are not pinned.
    std::optional<int> cpu;
    /// Gives that thread this real-time (SCHED_FIFO) priority, 1 to 99.
    std::optional<int> priority;
    /// SIGINT and SIGTERM stop the run.
    bool stop_on_signals = false;

    /// Runs on this context rather than its own. One thread runs the context, and it outlives the executor.
    asio::io_context* context = nullptr;
    ManualClock* clock = nullptr;
    Journal* journal = nullptr;
};

}  // namespace rt
