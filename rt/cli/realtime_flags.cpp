#include <devs/error.hpp>
#include <rt/cli/realtime_flags.hpp>

namespace rt::cli {

void RealtimeFlags::declare(Command& command) {
    command.option("--speed", "X", speed, "Simulated seconds in a second of the wall clock (default 1)");
    command.choice("--wait", {"precise", "sleep", "spin"}, wait, "How to wait for an event (default precise)");
    command.choice("--late", {"catch_up", "slip", "fail"}, late, "What to do past the tolerance (default catch_up)");
    command.option("--tolerance", "DURATION", tolerance, "How late an event may be (default 10ms)");
    command.choice("--placement", {"pool", "inline", "simulated"}, placement, "Where every activity runs");
    command.option("--cpu", "N", cpu, "Pins the simulator's thread to this core");
    command.option("--priority", "N", priority, "Gives that thread a real-time priority, 1 to 99");
}

void RealtimeFlags::apply(ExecutorOptions& options) const {
    if (speed && *speed <= 0) throw devs::ModelError{"--speed: the speed must be above 0"};
    if (priority && (*priority < 1 || *priority > 99))
        throw devs::ModelError{"--priority: a real-time priority is from 1 to 99"};
    options.speed = speed.value_or(options.speed);
    options.wait = wait.value_or(options.wait);
    options.late = late.value_or(options.late);
    options.tolerance = tolerance.value_or(options.tolerance);
    if (placement) options.placement = placement;
    if (cpu) options.cpu = cpu;
    if (priority) options.priority = priority;
}

}  // namespace rt::cli
