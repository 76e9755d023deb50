#include <rt/realtime_section.hpp>

namespace rt {
namespace {

constexpr const char* realtime_key = "realtime";

ExecutorOptions read_realtime(const devs::Params& section) {
    ExecutorOptions options;
    options.speed = section.get<double>("speed", options.speed);
    if (options.speed <= 0) section.report("speed", "the speed must be above 0");
    options.wait = static_cast<Wait>(section.choose("wait", {"precise", "sleep", "spin"}, 0));
    options.late = static_cast<Late>(section.choose("late", {"catch_up", "slip", "fail"}, 0));
    options.tolerance = section.get<Duration>("tolerance", options.tolerance);
    options.spin_budget = section.get<double>("spin_budget", options.spin_budget);
    if (options.spin_budget < 0 || options.spin_budget > 1)
        section.report("spin_budget", "this is a share of one core, from 0 to 1");
    options.input_capacity = section.get<std::size_t>("input_capacity", options.input_capacity);
    if (options.input_capacity == 0) section.report("input_capacity", "there must be room for at least one input");
    options.cpu = section.find<std::uint16_t>("cpu");
    options.priority = section.find<int>("priority");
    if (options.priority && (*options.priority < 1 || *options.priority > 99))
        section.report("priority", "a real-time priority is from 1 to 99");
    constexpr std::size_t each_its_own = 3;
    const std::size_t placement = section.choose("placement", {"pool", "inline", "simulated", "own"}, each_its_own);
    if (placement != each_its_own) options.placement = static_cast<Placement>(placement);
    return options;
}

void check_realtime(devs::Params& section, devs::Coupled& model, const devs::Registry&, bool complete) {
    read_realtime(section);
    const devs::Params expiry = section.child("expiry");
    for (const std::string& name : expiry.names()) {
        expiry.get<Duration>(name);
        if (complete && !model.find_port(devs::Direction::output, name))
            expiry.report(name, "the model has no output \"" + name + '"');
    }
}

}  // namespace

void add_realtime_section(devs::Registry& registry) { registry.section(realtime_key, check_realtime); }

ExecutorOptions realtime_options(const devs::ModelFile& file) { return read_realtime(file.section(realtime_key)); }

void apply_expiries(Executor& executor, const devs::ModelFile& file) {
    const devs::Params expiry = file.section(realtime_key).child("expiry");
    for (const std::string& name : expiry.names()) {
        if (const devs::Port* port = executor.model().find_port(devs::Direction::output, name))
            executor.expire_after(*port, expiry.get<Duration>(name));
    }
}

}  // namespace rt
