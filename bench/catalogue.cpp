#include <bench/catalogue.hpp>
#include <devs/error.hpp>

#include <fmt/core.h>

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
    throw devs::ModelError{fmt::format("\"{}\" names no workload: choose from {}", words, known)};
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
    for (const auto family : {devstone_workloads, network_workloads, timer_workloads, routing_workloads,
                              activity_workloads, flood_workloads}) {
        for (Workload& workload : family()) all.push_back(std::move(workload));
    }
    return all;
}

Request::Request(std::string_view words, const Settings& settings)
    : workload_{workload_named_by(words)}, settings_{settings} {
    std::istringstream rest{std::string{words.substr(workload_.name.size())}};
    std::string word;
    for (const Parameter& parameter : workload_.parameters)
        sizes_.push_back(rest >> word ? read_size(word, parameter, workload_) : parameter.usual);
    if (rest >> word) {
        throw devs::ModelError{
            fmt::format("{} takes at most {} sizes: \"{}\" is one too many", workload_.name, sizes_.size(), word)};
    }
}

std::string Request::name() const {
    std::string name = workload_.name;
    for (const std::int64_t size : sizes_) name += fmt::format(" {}", size);
    if (settings_.keep_hierarchy) name += " --keep-hierarchy";
    if (settings_.classic) name += " --classic";
    if (settings_.realtime) name += " --realtime";
    return name;
}

Row Request::measure() const {
    Row row = workload_.measure(sizes_, settings_);
    row.name = name();
    return row;
}

}  // namespace bench
