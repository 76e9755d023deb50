#include <bench/catalogue.hpp>
#include <devs/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <sstream>

namespace bench {
namespace {

Workload workload_named_by(std::string_view words) {
    const std::string spaced = std::string{words} + " ";
    std::string known;
    for (Workload& workload : all_workloads()) {
        if (spaced.starts_with(workload.name + " ")) return std::move(workload);
        known += (known.empty() ? "" : ", ") + workload.name;
    }
    throw devs::ModelError{
        fmt::format("\"{}\" names no suite or workload: choose from {}, or see \"list\"", words, known)};
}

std::int64_t read_size(const std::string& word, const Parameter& parameter, const Workload& workload) {
    std::int64_t size = 0;
    const char* const end = word.data() + word.size();
    const auto read = std::from_chars(word.data(), end, size);
    if (read.ec != std::errc{} || read.ptr != end || size < parameter.least || size > parameter.most) {
        throw devs::ModelError{fmt::format("{}: {} is a whole number from {} to {}, not \"{}\"", workload.name,
                                           parameter.name, parameter.least, parameter.most, word)};
    }
    return size;
}

}  // namespace

std::vector<Workload> all_workloads() {
    std::vector<Workload> all;
    for (const auto family :
         {devstone_workloads, network_workloads, churn_workloads, timer_workloads, routing_workloads, udp_workloads,
          node_workloads, activity_workloads, flood_workloads, agent_workloads}) {
        for (Workload& workload : family()) all.push_back(std::move(workload));
    }
    return all;
}

Request::Request(std::string_view words, Settings settings)
    : workload_{workload_named_by(words)}, settings_{std::move(settings)} {
    std::istringstream rest{std::string{words.substr(workload_.name.size())}};
    for (std::string word; rest >> word;) {
        const auto* flag =
            std::find_if(flags.begin(), flags.end(), [&](const Flag& known) { return known.name == word; });
        if (flag != flags.end()) {
            settings_.*flag->setting = true;
        } else if (sizes_.size() < workload_.parameters.size()) {
            sizes_.push_back(read_size(word, workload_.parameters[sizes_.size()], workload_));
        } else {
            throw devs::ModelError{
                fmt::format("{} takes at most {} sizes: \"{}\" is one too many", workload_.name, sizes_.size(), word)};
        }
    }
    while (sizes_.size() < workload_.parameters.size()) sizes_.push_back(workload_.parameters[sizes_.size()].usual);
    if (settings_.realtime && !workload_.either_time)
        throw devs::ModelError{
            fmt::format("{} has no choice of clock: --realtime is for route and agent", workload_.name)};
    if (settings_.classic && !workload_.either_semantics)
        throw devs::ModelError{
            fmt::format("{} is defined for parallel DEVS only: leave out --classic", workload_.name)};
}

std::string Request::name() const {
    std::string name = workload_.name;
    for (const std::int64_t size : sizes_) name += fmt::format(" {}", size);
    for (const Flag& flag : flags) {
        if (settings_.*flag.setting) name += fmt::format(" {}", flag.name);
    }
    return name;
}

Row Request::measure() const {
    Row row = workload_.measure(sizes_, settings_);
    row.name = name();
    return row;
}

}  // namespace bench
