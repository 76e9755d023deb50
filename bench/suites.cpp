#include <bench/suites.hpp>

#include <fmt/format.h>

namespace bench {
namespace {

using Rows = std::vector<std::string>;

Rows joined(std::initializer_list<Rows> lists) {
    Rows all;
    for (const Rows& rows : lists) all.insert(all.end(), rows.begin(), rows.end());
    return all;
}

Rows sweep(std::string_view workload, std::initializer_list<int> sizes, std::initializer_list<std::string_view> rests) {
    Rows rows;
    for (const std::string_view rest : rests) {
        for (const int size : sizes) rows.push_back(fmt::format("{} {} {}", workload, size, rest));
    }
    return rows;
}

Rows routing_rows() {
    const std::initializer_list<std::string_view> both{"2000 2000", "2000 2000 --realtime"};
    return joined({sweep("route hops", {1, 8, 64, 512}, both),
                   sweep("route depth", {1, 4, 16, 64}, both),
                   sweep("route depth", {1, 4, 16, 64}, {"2000 2000 --keep-hierarchy"}),
                   sweep("route fan-out", {1, 10, 100, 1000}, both),
                   sweep("route fan-in", {1, 10, 100, 1000}, both),
                   sweep("route payload", {8, 512, 4096, 65'536}, both),
                   {"agent", "agent --realtime"}});
}

Rows scaling_rows() {
    const std::initializer_list<int> sizes{10, 100, 1000, 10'000, 100'000, 1'000'000};
    return joined({sweep("ring", sizes, {"0 2000000"}), sweep("timers", sizes, {"0 1000000"}),
                   sweep("HI", {10, 30, 100, 300, 1000}, {"20", "20 --keep-hierarchy"})});
}

Rows breadth_rows() {
    const std::initializer_list<int> sizes{1000, 10'000};
    return joined({sweep("ring", sizes, {"0 1000000 --classic", "4 200000 --keep-hierarchy"}),
                   sweep("timers", sizes, {"0 1000000", "0 1000000 --classic"}),
                   sweep("ties", sizes, {"0 1000000", "0 1000000 --classic"}), sweep("spread", sizes, {"0 1000000"}),
                   sweep("mixed", sizes, {"0 1000000"}), sweep("churn", sizes, {"200000"}),
                   sweep("strings", {8, 100, 1000}, {"8 1000000"}), sweep("broadcast", {6400, 64'000}, {"100 20000"}),
                   sweep("crowd", {10, 100}, {"1000 1000"})});
}

}  // namespace

std::vector<Suite> all_suites() {
    const Rows engine{"LI",
                      "HI",
                      "HO",
                      "HOmod",
                      "ring 8 0 2000000",
                      "ring 1000 0 2000000",
                      "ring 8 16 200000",
                      "timers 1000 0 2000000",
                      "timers 1000000 0 1000000",
                      "fan 100 0 50000",
                      "LI --keep-hierarchy",
                      "HI --keep-hierarchy",
                      "HO --keep-hierarchy",
                      "HOmod --keep-hierarchy",
                      "ring 8 16 200000 --keep-hierarchy"};
    const Rows realtime{"timer", "inject sleep", "inject precise", "inject spin", "udp", "activity", "flood"};
    return {
        {"table", "engine and realtime, in about a minute: the default", joined({engine, realtime})},
        {"engine", "DEVStone, rings, timers and a fan, in virtual time", engine},
        {"realtime", "lateness and latency, each beside a bare baseline", realtime},
        {"routing", "latency by hops, depth, fan-out, fan-in and payload, and through the soccer agent",
         routing_rows()},
        {"scaling", "the cost of a transition, from ten models to a million", scaling_rows()},
        {"breadth", "classic mode, ties, dynamic structure, large messages and more, small and large", breadth_rows()}};
}

std::vector<Request> requests_for(const std::string& words, const Settings& settings) {
    for (const Suite& suite : all_suites()) {
        if (suite.name != words) continue;
        std::vector<Request> requests;
        requests.reserve(suite.rows.size());
        for (const std::string& row : suite.rows) requests.emplace_back(row, settings);
        return requests;
    }
    return {Request{words, settings}};
}

}  // namespace bench
