// Threads that inject as fast as they can.

#include <bench/realtime/mailbox.hpp>
#include <bench/realtime/trial.hpp>
#include <rt/executor.hpp>

#include <thread>

namespace bench {
namespace {

/// The numbers below `inputs`, shared out among the senders. Only some are timed, as the clock costs as much as they
/// do.
class Flood {
public:
    Flood(std::int64_t inputs, std::int64_t senders)
        : inputs_{inputs}, senders_{senders}, sent_(timed_count()), arrived_(timed_count()) {}

    /// `make_sender` is called once for each thread, which destroys the sender when it has sent its share.
    template <class MakeSender>
    std::vector<std::jthread> start(MakeSender make_sender) {
        std::vector<std::jthread> threads;
        for (std::int64_t share = 0; share < senders_; ++share) {
            threads.emplace_back(
                [this, share](auto send) {
                    const std::int64_t end = inputs_ * (share + 1) / senders_;
                    for (auto number = static_cast<int>(inputs_ * share / senders_); number < end; ++number) {
                        if (number % timed_one_in == 0) sent_[number / timed_one_in] = wall_time();
                        send(number);
                    }
                },
                make_sender());
        }
        return threads;
    }
    void receive(int number) {
        if (number % timed_one_in == 0) arrived_[number / timed_one_in] = wall_time();
        ++received_;
        sum_ += number;
    }
    std::int64_t inputs() const { return inputs_; }
    Latencies verified_latencies() const {
        verify_count("inputs", received_, inputs_);
        verify_count("as the inputs' sum", sum_, inputs_ * (inputs_ - 1) / 2);
        return latencies_between(sent_, arrived_);
    }

private:
    static constexpr int timed_one_in = 256;
    static constexpr std::size_t cache_line = 64;

    std::size_t timed_count() const { return static_cast<std::size_t>((inputs_ + timed_one_in - 1) / timed_one_in); }

    std::int64_t inputs_;
    std::int64_t senders_;
    std::vector<Instant> sent_;
    std::vector<Instant> arrived_;
    alignas(cache_line) std::int64_t received_ = 0;  // Apart from what the senders read.
    std::int64_t sum_ = 0;
};

class Drain final : public devs::Atomic {
public:
    devs::In<int> in{*this, "in"};

    explicit Drain(Flood& flood) : flood_{flood} {}

    void external(Duration /*elapsed*/) override {
        for (const int number : in) flood_.receive(number);
    }

private:
    Flood& flood_;
};

void flood_executor(Flood& flood, const Settings& settings) {
    Drain drain{flood};
    rt::RealTimeExecutor executor{drain, {.run = settings.run_options()}};
    const auto threads = flood.start([&] { return [open = executor.open(drain.in)](int n) { open.send(n); }; });
    executor.run();
}

void flood_mailbox(Flood& flood, const Settings& /*settings*/) {
    Mailbox mailbox;
    const auto threads = flood.start([&] { return [&](int number) { mailbox.post(number); }; });
    mailbox.take(flood.inputs(), [&](int number) { flood.receive(number); });
}

Row measure_flood(Sizes sizes, const Settings& settings) {
    struct Contender {
        std::string prefix;
        void (*run)(Flood&, const Settings&);
        Usage usage;
        Latencies latencies;
    };
    std::vector<Contender> contenders{{"", flood_executor}, {"baseline_", flood_mailbox}};
    for (int turn = 0; turn < settings.repeats; ++turn) {
        for (Contender& contender : contenders) {
            Flood flood{sizes[0], sizes[1]};
            contender.usage.add([&] { contender.run(flood, settings); });
            for (const Duration latency : flood.verified_latencies()) contender.latencies.push_back(latency);
        }
    }
    const auto inputs = static_cast<double>(sizes[0] * settings.repeats);
    Row row;
    for (const Contender& contender : contenders) {
        row.add(contender.prefix + "inputs_per_second", inputs / devs::to_seconds(contender.usage.wall));
        add_percentiles(row, contender.latencies, contender.prefix);
        row.add(contender.prefix + "cpu_percent", contender.usage.cpu_percent());
    }
    return row;
}

}  // namespace

std::vector<Workload> flood_workloads() {
    return {{"flood",
             {{"INPUTS", 1'000'000, 1, 100'000'000}, {"THREADS", 2, 1, 256}},
             "inputs a second from several threads, beside a bare queue with a mutex",
             measure_flood}};
}

}  // namespace bench
