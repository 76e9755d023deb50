// Rings, timers and fans: the shapes that stress routing, the event list and delivery.

#include <bench/engine/models.hpp>

#include <array>

namespace bench {
namespace {

template <class Token>
Experiment ring(std::int64_t size, std::int64_t depth, std::int64_t hops, const Token& token) {
    check_size(size * (depth + 1), "models");
    return {size,
            [=](devs::Coupled& top, Tally& tally) {
                std::vector<Ends<Token>> relays;
                for (std::int64_t i = 0; i < size; ++i)
                    relays.push_back(
                        add_wrapped<Token, Relay<Token>>(top, numbered("relay", i), depth, tally, token, i == 0));
                for (std::int64_t i = 0; i < size; ++i) top.couple(*relays[i].out, *relays[(i + 1) % size].in);
            },
            [=](devs::RootCoordinator& root, const Tally&) {
                root.run_until(hops * tick);
                return Tally{hops, hops};
            }};
}

Experiment string_ring(std::int64_t bytes, std::int64_t size, std::int64_t hops) {
    constexpr std::int64_t bytes_in_model = 256;
    check_size(size * bytes / bytes_in_model, "models' worth of memory");
    return ring(size, 0, hops, std::string(static_cast<std::size_t>(bytes), 'x'));
}

/// Timers that are due together fire together, so the last step may pass `firings`.
void run_firings(devs::RootCoordinator& root, const Tally& tally, std::int64_t firings) {
    while (tally.internal < firings && root.step()) {
    }
}

template <class Wait, std::size_t... variants>
Experiment timers(std::int64_t size, std::int64_t depth, std::int64_t firings) {
    constexpr std::int64_t stride = 7919;  // A prime, which puts each receiver far from its sender.
    check_size(size * (depth + 1), "models");
    return {size,
            [=](devs::Coupled& top, Tally& tally) {
                constexpr std::array adders{&add_wrapped<int, Timer<Wait, variants>, Tally&>...};
                std::vector<Ends<int>> all;
                for (std::int64_t i = 0; i < size; ++i)
                    all.push_back(
                        adders[static_cast<std::size_t>(i) % adders.size()](top, numbered("timer", i), depth, tally));
                for (std::int64_t i = 0; i < size; ++i) top.couple(*all[i].out, *all[(stride * i + 1) % size].in);
            },
            [=](devs::RootCoordinator& root, const Tally& tally) {
                run_firings(root, tally, firings);
                const std::int64_t fired = std::clamp(tally.internal, firings, firings + size - 1);
                return Tally{fired, fired};
            }};
}

Experiment fan(std::int64_t size, std::int64_t depth, std::int64_t firings) {
    return {size + 1,
            [=](devs::Coupled& top, Tally& tally) {
                const Ends<int> timer = add_wrapped<int, Timer<UniformWait>>(top, "timer", depth, tally);
                for (std::int64_t i = 0; i < size; ++i)
                    top.couple(*timer.out, top.add<Receiver<int>>(numbered("receiver", i), tally).in);
            },
            [=](devs::RootCoordinator& root, const Tally& tally) {
                run_firings(root, tally, firings);
                return Tally{firings, firings * size};
            }};
}

template <std::size_t... variants>
constexpr auto timers_of_types(std::index_sequence<variants...> /*variants*/) {
    return timers<UniformWait, variants...>;
}

/// Sends a copy of one string in each tick.
class Announcer final : public devs::Atomic {
public:
    devs::Out<std::string> out{*this, "out"};

    Announcer(Tally& tally, std::int64_t bytes) : tally_{tally}, text_(static_cast<std::size_t>(bytes), 'x') {
        hold(tick);
    }

    void output() const override { out.send(text_); }
    void internal() override {
        ++tally_.internal;
        hold(tick);
    }

private:
    Tally& tally_;
    std::string text_;
};

Experiment broadcast(std::int64_t bytes, std::int64_t size, std::int64_t firings) {
    return {size + 1,
            [=](devs::Coupled& top, Tally& tally) {
                auto& announcer = top.add<Announcer>("announcer", tally, bytes);
                for (std::int64_t i = 0; i < size; ++i)
                    top.couple(announcer.out, top.add<Receiver<std::string>>(numbered("receiver", i), tally).in);
            },
            [=](devs::RootCoordinator& root, const Tally&) {
                root.run_until(firings * tick);
                return Tally{firings, firings * size};
            }};
}

using Network = Experiment (*)(std::int64_t size, std::int64_t second, std::int64_t transitions);

Workload network_workload(std::string name, std::vector<Parameter> parameters, std::string description,
                          Network network) {
    return {std::move(name), std::move(parameters), std::move(description),
            [network](Sizes sizes, const Settings& settings) {
                return measure_experiment(network(sizes[0], sizes[1], sizes[2]), settings);
            }};
}

}  // namespace

std::vector<Workload> network_workloads() {
    const Parameter relays{"N", 8, 2, most_models};
    const Parameter timer_count{"N", 1000, 2, most_models};
    const Parameter depth{"DEPTH", 0, 0, devs::max_nesting - 1};
    const Parameter hops{"HOPS", 2'000'000, 1, most_transitions};
    const Parameter firings{"FIRINGS", 2'000'000, 1, most_transitions};
    const Parameter receivers{"N", 100, 1, most_models};
    const Parameter fan_firings{"FIRINGS", 50'000, 1, most_transitions / 10};
    const Parameter bytes{"BYTES", 100, 1, most_payload_bytes};
    return {
        network_workload("ring", {relays, depth, hops}, "one token passes round N relays, each DEPTH models deep",
                         [](auto size, auto wraps, auto count) { return ring(size, wraps, count, 0); }),
        network_workload("timers", {timer_count, depth, firings}, "N models fire at random, each sending to another",
                         timers<UniformWait, 0>),
        network_workload("fan", {receivers, depth, fan_firings}, "one timer sends to N passive receivers", fan),
        network_workload("ties", {timer_count, depth, firings}, "as timers, and all fire at each instant",
                         timers<FixedWait, 0>),
        network_workload("spread", {timer_count, depth, firings},
                         "as timers, with waits from a nanosecond to three days", timers<SpreadWait, 0>),
        network_workload("mixed", {timer_count, depth, firings}, "as timers, of 16 different C++ types",
                         timers_of_types(std::make_index_sequence<16>{})),
        network_workload("strings", {bytes, relays, hops}, "as ring, and each relay keeps a copy of a string",
                         string_ring),
        network_workload("broadcast", {bytes, receivers, fan_firings}, "one string goes to N passive receivers",
                         broadcast),
    };
}

}  // namespace bench
