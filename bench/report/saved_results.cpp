#include <bench/report/results.hpp>
#include <devs/error.hpp>
#include <devs/json_text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <cstring>
#include <fstream>

namespace bench {
namespace {

constexpr std::size_t most_saved_bytes = 16 << 20;

std::string json_string(std::string_view text) {
    std::string quoted;
    devs::append_json_string(quoted, text);
    return quoted;
}

std::string json_number(double value) {
    if (!std::isfinite(value)) return "null";
    return value == std::round(value) ? fmt::format("{:.0f}", value) : fmt::format("{:.9g}", value);
}

std::string json_list(const std::vector<Row>& rows, std::string_view before_each);

std::string json_members(const Row& row) {
    std::string text = "\"name\":" + json_string(row.name);
    for (const Figure& figure : row.figures) text += ',' + json_string(figure.key) + ':' + json_number(figure.value);
    return row.parts.empty() ? text : text + ",\"parts\":" + json_list(row.parts, "");
}

std::string json_list(const std::vector<Row>& rows, std::string_view before_each) {
    std::string text;
    for (const Row& row : rows)
        text += fmt::format("{}{}{{{}}}", text.empty() ? "" : ",", before_each, json_members(row));
    return '[' + text + ']';
}

Row row_from(const devs::Json& json) {
    Row row{json.at("name").get<std::string>()};
    for (const auto& member : json.items()) {
        if (member.value().is_number()) row.add(member.key(), member.value().get<double>());
    }
    if (json.contains("parts")) {
        for (const devs::Json& part : json["parts"]) row.parts.push_back(row_from(part));
    }
    return row;
}

}  // namespace

std::string to_json(const Results& results) {
    const Machine& machine = results.machine;
    const std::string about =
        fmt::format(R"("machine":{{"processor":{},"cores":{},"system":{},"build":{},"clock_ns":{}}})",
                    json_string(machine.processor), machine.cores, json_string(machine.system),
                    json_string(machine.build), json_number(machine.clock_ns));
    if (results.rows.size() == 1) return fmt::format("{{{},{}}}\n", json_members(results.rows.front()), about);
    return fmt::format("{{{},\"rows\":{}}}\n", about, json_list(results.rows, "\n"));
}

Results read_results(const std::string& path) {
    std::ifstream file{path, std::ios::binary};
    std::string text(most_saved_bytes + 1, '\0');
    file.read(text.data(), std::ssize(text));
    if (file.good()) throw devs::ModelError{fmt::format("{} is larger than the limit of 16 MiB", path)};
    if (!file.eof()) throw devs::ModelError{fmt::format("cannot read {}: {}", path, std::strerror(errno))};
    text.resize(static_cast<std::size_t>(file.gcount()));
    try {
        const devs::Json json = devs::parse_json(text);
        const devs::Json& machine = json.at("machine");
        Results results{{machine.at("processor"), machine.at("cores"), machine.at("system"), machine.at("build"),
                         machine.at("clock_ns")}};
        if (json.contains("rows")) {
            for (const devs::Json& row : json["rows"]) results.rows.push_back(row_from(row));
        } else {
            results.rows.push_back(row_from(json));
        }
        return results;
    } catch (const std::exception& error) {
        throw devs::ModelError{
            fmt::format("{} is not the UTF-8 JSON that --save or --json writes: {}", path, devs::cause_of(error))};
    }
}

}  // namespace bench
