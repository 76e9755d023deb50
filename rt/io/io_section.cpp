#include <devs/error.hpp>
#include <devs/json.hpp>
#include <rt/io/io_section.hpp>
#include <rt/io/link_types.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace rt {
namespace {

/// A link as its file declares it.
struct LinkPlan {
    std::string name;
    LinkOpener open;
    devs::Port* input = nullptr;
    Link::Decoder decode;
    devs::Port* output = nullptr;
    Link::Encoder encode;
    devs::Port* status = nullptr;
    Link::StatusMaker make_status;
};

/// False if an earlier link has taken a stream that this one wants.
bool take_standard_stream(const devs::Params& link, std::string_view key, bool& taken) {
    if (link.get<std::string>("type") != "stdio" || !link.has(key)) return true;
    return !std::exchange(taken, true);
}

class LinkReader {
public:
    /// If the model is not `complete`, the types of its ports are not to be trusted.
    LinkReader(const devs::Model& model, const devs::Registry& registry, bool complete)
        : model_{model}, registry_{registry}, complete_{complete} {}

    std::vector<LinkPlan> read_all(const devs::Params& section) {
        std::vector<LinkPlan> plans;
        for (const std::string& name : section.names()) {
            const devs::Params link = section.child(name);
            if (section.kind(name) == devs::Params::Kind::object) plans.push_back(read(name, link));
        }
        return plans;
    }

private:
    enum class Encoding : std::uint8_t { bytes, json, unsaid };

    LinkPlan read(const std::string& name, const devs::Params& link) {
        LinkPlan plan{name, read_type(link, read_settings(name, link))};
        const auto encoding = static_cast<Encoding>(link.choose("codec", {"bytes", "json"}, 2));
        plan.input = read_port(link, "input", devs::Direction::input);
        plan.output = read_port(link, "output", devs::Direction::output);
        plan.status = read_port(link, "status", devs::Direction::input);
        if (!link.has("input") && !link.has("output") && !link.has("status"))
            link.report("type", R"(the link needs an "input" or an "output")");
        if (plan.input) plan.decode = decoder(link, *plan.input, encoding);
        if (plan.output) plan.encode = encoder(link, *plan.output, encoding);
        if (plan.status) plan.make_status = status_maker(link, *plan.status);
        return plan;
    }

    static LinkSettings read_settings(const std::string& name, const devs::Params& link) {
        LinkSettings settings{"io." + name};
        settings.max_length = link.get<std::size_t>("max_length", settings.max_length);
        if (settings.max_length == 0) link.report("max_length", "must be at least 1");
        settings.max_queued = link.get<std::size_t>("max_queued", settings.max_queued);
        settings.flush_time = link.get<Duration>("flush_time", settings.flush_time);
        if (settings.flush_time < std::chrono::milliseconds{1}) link.report("flush_time", "must be at least 1ms");
        settings.farewell = link.find<std::string>("farewell");
        return settings;
    }

    LinkOpener read_type(const devs::Params& link, LinkSettings settings) {
        const auto given = link.get<std::string>("type");
        std::vector<std::string> names;
        for (const LinkType& type : link_types()) {
            names.emplace_back(type.name);
            if (type.name != given) continue;
            if (!take_standard_stream(link, "input", streams_.input))
                link.report("input", "another link reads standard input");
            if (!take_standard_stream(link, "output", streams_.output))
                link.report("output", "another link writes standard output");
            return type.read(link, std::move(settings));
        }
        link.report_unknown("type", "link type", names);
        // Without a type, none of the keys can be called unknown.
        for (const std::string& key : link.names()) link.has(key);
        return {};
    }

    devs::Port* read_port(const devs::Params& link, std::string_view key, devs::Direction direction) const {
        const auto name = link.find<std::string>(key);
        if (!name) return nullptr;
        if (devs::Port* port = model_.find_port(direction, *name)) return port;
        std::vector<std::string> names;
        for (const devs::Port* port : model_.ports(direction)) names.push_back(port->name());
        link.report_unknown(key, direction == devs::Direction::input ? "input" : "output", names);
        return nullptr;
    }

    Link::StatusMaker status_maker(const devs::Params& link, const devs::Port& port) const {
        if (port.type() == devs::message_type<bool>) return [](bool up) { return devs::Value::of(up); };
        // As a port does that is coupled only to standard types.
        if (port.type() == devs::message_type<devs::Json>)
            return [](bool up) { return devs::Value::of(devs::Json(up)); };
        link.report("status", fmt::format("the port must carry bool, and carries {}", registry_.name_of(port.type())));
        return {};
    }

    /// The port's form and whether to use JSON, which is for a type with no byte codec unless the file says otherwise.
    std::pair<const devs::MessageForm*, bool> find_codec(const devs::Params& link, const devs::Port& port,
                                                         Encoding encoding) const {
        const bool reads = port.direction() == devs::Direction::input;
        const devs::Codec bytes = reads ? devs::Codec::from_bytes : devs::Codec::to_bytes;
        const devs::Codec json = reads ? devs::Codec::from_json : devs::Codec::to_json;
        const devs::MessageForm* form = registry_.form(port.type());
        const bool only_json = form && !has_codec(*form, bytes) && has_codec(*form, json);
        const bool uses_json = encoding == Encoding::json || (encoding == Encoding::unsaid && only_json);
        try {
            return {&registry_.require(port, uses_json ? json : bytes, "the link"), uses_json};
        } catch (const devs::ModelError& error) {
            if (complete_) link.report(reads ? "input" : "output", error.what());
            return {nullptr, false};
        }
    }

    Link::Decoder decoder(const devs::Params& link, const devs::Port& port, Encoding encoding) const {
        const auto [form, uses_json] = find_codec(link, port, encoding);
        if (!form) return {};
        if (!uses_json) return form->from_bytes;
        return [from_json = form->from_json](std::string_view frame) { return from_json(devs::parse_json(frame)); };
    }

    Link::Encoder encoder(const devs::Params& link, const devs::Port& port, Encoding encoding) const {
        const auto [form, uses_json] = find_codec(link, port, encoding);
        if (!form) return {};
        return uses_json ? form->append_json : form->append_bytes;
    }

    const devs::Model& model_;
    const devs::Registry& registry_;
    bool complete_;
    StandardStreams streams_;
};

}  // namespace

void add_io_section(devs::Registry& registry) {
    registry.section("io", [](devs::Params& section, devs::Coupled& model, const devs::Registry& types, bool complete) {
        LinkReader{model, types, complete}.read_all(section);
    });
}

void attach_io(Executor& executor, const devs::ModelFile& file, const std::vector<std::string>& left_out) {
    for (LinkPlan& plan : LinkReader{executor.model(), file.registry(), true}.read_all(file.section("io"))) {
        if (std::count(left_out.begin(), left_out.end(), plan.name) != 0) continue;
        std::unique_ptr<Link> link;
        try {
            link = plan.open();
        } catch (const devs::RunError& error) {
            throw devs::RunError{fmt::format("io.{}: {}", plan.name, error.what())};
        }
        if (plan.input) link->receive_values(*plan.input, std::move(plan.decode));
        if (plan.output) link->send_values(*plan.output, std::move(plan.encode));
        if (plan.status) link->status_values(*plan.status, std::move(plan.make_status));
        executor.adopt(std::move(link));
    }
}

StandardStreams standard_streams_of(const devs::ModelFile& file, const std::vector<std::string>& left_out) {
    const devs::Params section = file.section("io");
    StandardStreams streams;
    for (const std::string& name : section.names()) {
        if (std::count(left_out.begin(), left_out.end(), name) != 0) continue;
        take_standard_stream(section.child(name), "input", streams.input);
        take_standard_stream(section.child(name), "output", streams.output);
    }
    return streams;
}

}  // namespace rt
