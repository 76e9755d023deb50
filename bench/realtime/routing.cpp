// The time from a message's injection until the last of its receivers has it.

#include <bench/realtime/course.hpp>
#include <bench/realtime/mailbox.hpp>
#include <bench/realtime/trial.hpp>
#include <rt/executor.hpp>

#include <future>

namespace bench {
namespace {

/// A line of `hops`, or `fan_in` single hops side by side, and then `fan_out` receivers.
struct Shape {
    std::int64_t hops = usual_hops;
    std::int64_t depth = 0;
    std::int64_t fan_out = 1;
    std::int64_t fan_in = 1;
};

/// Notes the moment at which the last copy of each message is received.
class FinishLine {
public:
    FinishLine(std::int64_t messages, std::int64_t copies) : copies_{copies} {
        arrivals_.reserve(static_cast<std::size_t>(messages));
    }

    void cross(std::int64_t copies) {
        for (crossed_ += copies; crossed_ >= copies_; crossed_ -= copies_) arrivals_.push_back(wall_time());
    }
    const std::vector<Instant>& arrivals() const { return arrivals_; }

private:
    std::int64_t copies_;
    std::int64_t crossed_ = 0;
    std::vector<Instant> arrivals_;
};

template <class T>
class Finisher final : public devs::Atomic {
public:
    devs::In<T> in{*this, "in"};

    explicit Finisher(FinishLine& line) : line_{line} {}

    void external(Duration /*elapsed*/) override { line_.cross(std::ssize(in)); }

private:
    FinishLine& line_;
};

template <class T>
class Course final : public devs::Coupled {
public:
    devs::In<T> in{*this, "in"};
    FinishLine finish;

    Course(const Shape& shape, std::int64_t messages) : finish{messages, shape.fan_in * shape.fan_out} {
        std::vector<Ends<T>> lanes{add_hops<T>(*this, shape.hops, shape.depth)};
        while (std::ssize(lanes) < shape.fan_in)
            lanes.push_back(add_wrapped<T, Hop<T>>(*this, numbered("lane", std::ssize(lanes)), shape.depth));
        for (const Ends<T>& lane : lanes) couple(in, *lane.in);
        for (std::int64_t i = 0; i < shape.fan_out; ++i) {
            auto& receiver = add<Finisher<T>>(numbered("receiver", i), finish);
            for (const Ends<T>& lane : lanes) couple(*lane.out, receiver.in);
        }
    }
};

template <class T>
Latencies route_in_virtual_time(const Shape& shape, const T& message, Pace pace, const Settings& settings) {
    Course<T> course{shape, pace.count};
    devs::RootCoordinator root{course, settings.run_options()};
    std::vector<Instant> sent(static_cast<std::size_t>(pace.count));
    for (Instant& start : sent) {
        start = wall_time();
        root.inject(course.in, message);
        root.run_until(root.now() + pace.period);
    }
    return latencies_between(sent, course.finish.arrivals());
}

template <class T>
Latencies route_in_real_time(const Shape& shape, const T& message, Pace pace, const Settings& settings, rt::Wait wait) {
    Course<T> course{shape, pace.count};
    rt::RealTimeExecutor executor{course, {.run = settings.run_options(), .wait = wait}};
    auto sent = std::async(std::launch::async, [&, sender = executor.open(course.in)]() mutable {
        const rt::Sender<T> open = std::move(sender);  // The run ends when this does.
        return send_on_schedule(pace, [&](int) { open.send(message); });
    });
    executor.run();
    return latencies_between(sent.get(), course.finish.arrivals());
}

Latencies bare_condition_variable(Pace pace) {
    Mailbox mailbox;
    FinishLine finish{pace.count, 1};
    auto sent = std::async(std::launch::async, send_on_schedule, pace, [&](int index) { mailbox.post(index); });
    mailbox.take(pace.count, [&](int) { finish.cross(1); });
    return latencies_between(sent.get(), finish.arrivals());
}

Latencies bare_atomic(Pace pace) {
    constexpr std::size_t cache_line = 64;
    struct alignas(cache_line) {
        std::atomic<int> count{0};
    } posted;
    FinishLine finish{pace.count, 1};
    auto sent = std::async(std::launch::async, send_on_schedule, pace,
                           [&](int index) { posted.count.store(index + 1, std::memory_order_release); });
    for (int taken = 0; taken < pace.count;) {
        const int count = posted.count.load(std::memory_order_acquire);
        if (count != taken) finish.cross(count - std::exchange(taken, count));
    }
    return latencies_between(sent.get(), finish.arrivals());
}

Workload inject_workload(std::string name, rt::Wait wait, std::string description) {
    return {std::move(name),
            {sample_count, sample_rate},
            std::move(description),
            [wait](Sizes sizes, const Settings& settings) {
                return measure_trials(
                    pace_of(sizes), settings,
                    [&](Pace pace) { return route_in_real_time({}, 0, pace, settings, wait); },
                    wait == rt::Wait::spin ? bare_atomic : bare_condition_variable);
            }};
}

template <class T>
Row measure_route(const Shape& shape, const T& message, Sizes sizes, const Settings& settings) {
    return measure_trials(pace_of(sizes.subspan(1)), settings, [&](Pace pace) {
        return settings.realtime ? route_in_real_time(shape, message, pace, settings, rt::ExecutorOptions{}.wait)
                                 : route_in_virtual_time(shape, message, pace, settings);
    });
}

Workload route_workload(std::string name, Parameter size, std::string description, Shape (*shape)(std::int64_t)) {
    return {
        std::move(name),
        {size, sample_count, sample_rate},
        std::move(description),
        [shape](Sizes sizes, const Settings& settings) { return measure_route(shape(sizes[0]), 0, sizes, settings); },
        /*either_time=*/true};
}

}  // namespace

std::vector<Workload> routing_workloads() {
    constexpr std::int64_t widest = 1'000'000;
    return {
        inject_workload("inject sleep", rt::Wait::sleep,
                        "from another thread through 8 hops, beside a bare condition variable"),
        inject_workload("inject precise", rt::Wait::precise, "the same with the default way of waiting"),
        inject_workload("inject spin", rt::Wait::spin, "the same with a spinning executor, beside a bare atomic"),
        route_workload("route hops", {"N", usual_hops, 1, widest}, "latency through N hops",
                       [](std::int64_t size) { return Shape{.hops = size}; }),
        route_workload("route depth", {"N", 16, 0, devs::max_nesting - 1}, "through 8 hops, each N models deep",
                       [](std::int64_t size) { return Shape{.depth = size}; }),
        route_workload("route fan-out", {"N", 100, 1, widest}, "through one hop to N receivers",
                       [](std::int64_t size) { return Shape{.hops = 1, .fan_out = size}; }),
        route_workload("route fan-in", {"N", 100, 1, widest}, "through N hops side by side to one receiver",
                       [](std::int64_t size) { return Shape{.hops = 1, .fan_in = size}; }),
        {"route payload",
         {{"BYTES", 1024, 1, most_payload_bytes}, sample_count, sample_rate},
         "a string through 8 hops, each of which keeps a copy",
         [](Sizes sizes, const Settings& settings) {
             return measure_route({}, std::string(static_cast<std::size_t>(sizes[0]), 'x'), sizes, settings);
         },
         /*either_time=*/true},
    };
}

}  // namespace bench
