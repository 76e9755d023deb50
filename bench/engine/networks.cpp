// Rings, timers and fans: the shapes that stress routing, the event list and delivery.

#include <bench/engine/models.hpp>

namespace bench {
namespace {

/// `add_relay(top, index, tally)` adds one member and returns its ends.
template <class Token, class AddRelay>
Experiment ring_of(std::int64_t size, std::int64_t hops, AddRelay add_relay) {
    return {size,
            [=](devs::Coupled& top, Tally& tally) {
                std::vector<Ends<Token>> relays;
                for (std::int64_t i = 0; i < size; ++i) relays.push_back(add_relay(top, i, tally));
                for (std::int64_t i = 0; i < size; ++i) top.couple(*relays[i].out, *relays[(i + 1) % size].in);
            },
            [=](devs::RootCoordinator& root, const Tally&) {
                root.run_until(hops * tick);
                return Tally{hops, hops};
            }};
}

template <class Token>
Experiment ring(std::int64_t size, std::int64_t depth, std::int64_t hops, const Token& token) {
    check_size(size * (depth + 1), "models");
    return ring_of<Token>(size, hops, [=](devs::Coupled& top, std::int64_t i, Tally& tally) {
        return add_wrapped<Token, Relay<Token>>(top, numbered("relay", i), depth, tally, token, i == 0);
    });
}

/// Timers that are due together fire together, so the last step may pass `firings`.
void run_firings(devs::RootCoordinator& root, const Tally& tally, std::int64_t firings) {
    while (tally.internal < firings && root.step()) {
    }
}

template <class Wait>
Experiment timers(std::int64_t size, std::int64_t depth, std::int64_t firings) {
    constexpr std::int64_t stride = 7919;  // A prime, which puts each receiver far from its sender.
    check_size(size * (depth + 1), "models");
    return {size,
            [=](devs::Coupled& top, Tally& tally) {
                std::vector<Ends<int>> all;
                for (std::int64_t i = 0; i < size; ++i)
                    all.push_back(add_wrapped<int, Timer<Wait>>(top, numbered("timer", i), depth, tally));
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
                    top.couple(*timer.out, top.add<Receiver>(numbered("receiver", i), tally).in);
            },
            [=](devs::RootCoordinator& root, const Tally& tally) {
                run_firings(root, tally, firings);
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
    return {
        network_workload("ring", {relays, depth, hops}, "one token passes round N relays, each DEPTH models deep",
                         [](auto size, auto wraps, auto count) { return ring(size, wraps, count, 0); }),
        network_workload("timers", {timer_count, depth, firings}, "N models fire at random, each sending to another",
                         timers<UniformWait>),
        network_workload("fan", {{"N", 100, 1, most_models}, depth, {"FIRINGS", 50'000, 1, most_transitions}},
                         "one timer sends to N passive receivers", fan),
    };
}

}  // namespace bench
