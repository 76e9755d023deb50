#include <bench/report/machine.hpp>
#include <bench/stopwatch.hpp>
#include <devs/version.hpp>
#include <rt/platform/usage.hpp>

#include <fmt/format.h>

#include <thread>

namespace bench {

Machine this_machine() {
    return {rt::platform::processor_name(), static_cast<int>(std::thread::hardware_concurrency()),
            rt::platform::system_name(), fmt::format("rtdevs {}, {}", devs::version(), RTDEVS_BUILD),
            clock_cost().count()};
}

std::chrono::duration<double, std::nano> clock_cost() {
    constexpr int readings = 1000;
    std::vector<Duration> batches(15);
    for (Duration& batch : batches) {
        batch = time_of([] {
            for (int i = 1; i < readings; ++i) wall_time();
        });
    }
    return median(batches) / double{readings};
}

std::string describe(const Machine& machine) {
    return fmt::format(
        "Machine  {}, {} cores, {}\nBuild    {}\nClock    {:.0f} ns a reading, which every latency includes\n",
        machine.processor, machine.cores, machine.system, machine.build, machine.clock_ns);
}

}  // namespace bench
