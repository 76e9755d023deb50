#include <devs/json.hpp>
#include <devs/random.hpp>
#include <devs/version.hpp>
#include <rt/sweep/report.hpp>

#include <fmt/format.h>

namespace rt::sweep::detail {
namespace {

devs::Json result_json(const Result& result) {
    return devs::Json::array({result.index, result.error ? devs::Json(*result.error) : devs::Json(result.figures)});
}

Result read_result(const devs::Json& json) {
    Result result{json.at(0).get<std::uint64_t>(), {}, {}};
    if (json.at(1).is_string()) {
        result.error = json[1].get<std::string>();
    } else {
        for (const devs::Json& figure : json[1])
            result.figures.push_back(figure.is_null() ? NAN : figure.get<double>());
    }
    return result;
}

std::string compact(const devs::Json& json) {
    std::string text;
    devs::append_json(text, json);
    return text;
}

}  // namespace

std::string signature(const Study& study) {
    devs::Json parts{devs::version(), study.identity, study.columns, study.replications, study.seed};
    for (const Axis& axis : study.grid.axes()) parts.push_back({axis.name, axis.values});
    return compact({{"format", "rtdevs-sweep"},
                    {"version", 1},
                    {"study", fmt::format("{:016x}", devs::Random{}.derive(compact(parts))())}});
}

std::string to_text(const Result& result) { return compact(result_json(result)); }

Result result_from(std::string_view text) { return read_result(devs::parse_json(text)); }

std::string to_text(const Report& report) {
    devs::Json results = devs::Json::array();
    for (const Result& result : report.results) results.push_back(result_json(result));
    return compact(devs::Json::array({std::move(results), report.unstarted, report.wanted}));
}

Report report_from(std::string_view text) {
    const devs::Json json = devs::parse_json(text);
    Report report{{}, json.at(1).get<Batch>(), json.at(2).get<std::size_t>()};
    for (const devs::Json& result : json[0]) report.results.push_back(read_result(result));
    return report;
}

}  // namespace rt::sweep::detail
