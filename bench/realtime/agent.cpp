// From a sighting's arrival through each component of the soccer agent to the commands' leaving.

#include <bench/realtime/trial.hpp>
#include <devs/error.hpp>
#include <devs/observer.hpp>
#include <rt/executor.hpp>
#include <soccer/agent/agent.hpp>
#include <soccer/replay/replay.hpp>

#include <fmt/format.h>

#include <future>
#include <sstream>
#include <thread>

namespace bench {

std::string_view midfielder_capture();

namespace {

bool is_sighting(std::string_view datagram) { return datagram.starts_with("(see "); }

struct Stage {
    std::string name;
    Latencies latencies;
};

/// Times each sighting that is followed by commands in its own cycle. A stage ends with its component's last message
/// before them.
class StageClock final : public devs::Observer {
public:
    /// One for each sighting. The sender fills it in before it sends that sighting.
    std::vector<Instant> sighted;

    StageClock(const devs::Coupled& agent, std::vector<Stage>& stages, Latencies& wholes)
        : agent_{agent}, components_{agent.components()}, ends_(components_.size()), stages_{stages}, wholes_{wholes} {
        while (stages_.size() < components_.size()) stages_.push_back({components_[stages_.size()]->name()});
    }

    void sent(devs::Stamp /*stamp*/, const devs::Port& port, devs::Slot message) override {
        if (&port.owner() != &agent_) {
            const auto sender = std::find(components_.begin(), components_.end(), &port.owner());
            if (start_ && sender != components_.end() && port.direction() == devs::Direction::output)
                ends_[static_cast<std::size_t>(sender - components_.begin())] = wall_time();
        } else if (port.name() == "in") {
            if (is_sighting(message.as<std::string>())) start_ = sighted.at(seen_++);
            if (message.as<std::string>().starts_with("(sense_body ")) start_.reset();
        } else if (start_ && port.name() == "out") {
            wholes_.push_back(wall_time() - *start_);
            for (std::size_t i = 0; i < ends_.size(); ++i) {
                if (ends_[i] > *start_) stages_[i].latencies.push_back(ends_[i] - *start_);
            }
            start_.reset();
        }
    }
    void verify() const { verify_count("sightings", static_cast<std::int64_t>(seen_), std::ssize(sighted)); }

private:
    const devs::Coupled& agent_;
    std::vector<devs::Model*> components_;
    std::vector<Instant> ends_;
    std::optional<Instant> start_;
    std::size_t seen_ = 0;
    std::vector<Stage>& stages_;
    Latencies& wholes_;
};

/// Calls `await(time)` and then `send(port, message)` for each line, until that returns false.
template <class Await, class Send>
void feed_capture(devs::Coupled& agent, std::span<const soccer::CaptureLine> capture, StageClock& clock, Await await,
                  Send send) {
    auto sighted = clock.sighted.begin();
    for (const soccer::CaptureLine& line : capture) {
        soccer::AgentInput input = soccer::agent_input(agent, line);
        await(line.time - capture.front().time);
        if (line.from_server && is_sighting(line.datagram)) *sighted++ = wall_time();
        if (!send(*input.port, std::move(input.message))) return;
    }
}

void pass_in_virtual_time(devs::Coupled& agent, std::span<const soccer::CaptureLine> capture, StageClock& clock,
                          const devs::Options& options) {
    devs::RootCoordinator root{agent, options};
    feed_capture(
        agent, capture, clock, [&](Duration time) { root.run_until(std::max(root.now(), devs::Time{time})); },
        [&](devs::Port& port, devs::Value message) {
            root.inject_value(port, std::move(message));
            return true;
        });
    root.run_until(root.now());
}

void pass_in_real_time(devs::Coupled& agent, std::span<const soccer::CaptureLine> capture, StageClock& clock,
                       const devs::Options& options, std::int64_t speed) {
    rt::RealTimeExecutor executor{agent, {.run = options, .speed = static_cast<double>(speed)}};
    const rt::OpenInput open = executor.open();
    auto sender = std::async(std::launch::async, [&, start = wall_time()] {
        feed_capture(
            agent, capture, clock, [&](Duration time) { std::this_thread::sleep_until(start + time / speed); },
            [&](devs::Port& port, devs::Value message) { return executor.inject_value(port, std::move(message)); });
        executor.drain();
    });
    executor.run();
    sender.get();
}

Row measure_agent(Sizes sizes, const Settings& settings) {
    const devs::LoadedModel loaded =
        devs::load_model(settings.agent_file.value_or(soccer::default_agent), *settings.registry);
    soccer::check_agent(loaded);
    const std::vector<soccer::CaptureLine> capture = settings.capture_file
                                                         ? soccer::read_capture(*settings.capture_file)
                                                         : soccer::parse_capture(midfielder_capture());
    const auto sightings = std::count_if(capture.begin(), capture.end(), [](const soccer::CaptureLine& line) {
        return line.from_server && is_sighting(line.datagram);
    });

    std::vector<Stage> stages;
    Latencies wholes;
    const auto pass = [&](bool realtime) {
        const std::unique_ptr<devs::Coupled> agent = loaded.file.build();
        StageClock clock{*agent, stages, wholes};
        clock.sighted.resize(static_cast<std::size_t>(sightings));
        devs::Options options = settings.run_options();
        options.observers.push_back(&clock);
        realtime ? pass_in_real_time(*agent, capture, clock, options, sizes[0])
                 : pass_in_virtual_time(*agent, capture, clock, options);
        clock.verify();
    };
    pass(false);  // To warm up.
    stages.clear();
    wholes.clear();
    for (int repeat = 0; repeat < settings.repeats; ++repeat) pass(settings.realtime);
    if (wholes.empty()) throw devs::RunError{"the agent answered no sighting of this capture with commands"};

    Row row;
    row.add("samples", static_cast<double>(wholes.size()));
    add_percentiles(row, wholes);
    for (const Stage& stage : stages) {
        if (!stage.latencies.empty()) add_percentiles(row.parts.emplace_back(Row{stage.name}), stage.latencies);
    }
    return row;
}

}  // namespace

std::vector<Workload> agent_workloads() {
    return {{"agent",
             {{"SPEED", 20, 1, 1000}},
             "from a sighting to each component of the soccer agent, and to its commands",
             measure_agent,
             /*either_time=*/true,
             /*either_semantics=*/false}};
}

}  // namespace bench
