#include <devs/json.hpp>
#include <rt/nodes/status.hpp>

namespace rt::nodes {

NLOHMANN_JSON_SERIALIZE_ENUM(Phase, {{Phase::failed, "failed"},
                                     {Phase::meeting, "meeting"},
                                     {Phase::running, "running"},
                                     {Phase::finished, "finished"},
                                     {Phase::stopped, "stopped"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Account, id, total, published, taken, asked, answered)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Status, node, id, born, serial, fingerprint, options, phase, started, idle, failure,
                                   accounts)

std::string write_status(const Status& status) {
    devs::Json json = status;
    json["until"] = status.until.time_since_epoch().count();
    std::string text;
    devs::append_json(text, json);
    return text;
}

std::optional<Status> read_status(std::string_view text) try {
    const devs::Json json = devs::parse_json(text);
    auto status = json.get<Status>();
    status.until = devs::Time{devs::Duration{json.at("until").get<devs::Duration::rep>()}};
    return status;
} catch (const std::exception&) {
    return std::nullopt;
}

}  // namespace rt::nodes
