#include <devs/error.hpp>
#include <devs/json_text.hpp>
#include <devs/port.hpp>
#include <rt/nodes/share.hpp>
#include <rt/stream/output_lines.hpp>

#include <fmt/format.h>

namespace rt {

OutputLines::OutputLines(const devs::Model& top, const devs::Registry& registry, WithoutCodec without) {
    for (const devs::Port* port : top.ports(devs::Direction::output)) {
        if (nodes::is_crossing(*port)) continue;
        const devs::MessageForm* form = registry.form(port->type());
        if (without == WithoutCodec::leave_out && !(form && form->append_json)) continue;
        Printed& printed = ports_[port];
        printed = {&registry.require(*port, devs::Codec::to_json, "printing it"), R"(,"port":)"};
        devs::append_json_string(printed.between, port->name());
        printed.between += R"(,"value":)";
    }
}

void OutputLines::append(std::string& text, devs::Time time, const devs::Port& port, devs::Slot message) const {
    const auto printed = ports_.find(&port);
    if (printed == ports_.end()) return;
    const std::size_t start = text.size();
    text += R"({"t":)";
    text += devs::format_seconds(time);
    text += printed->second.between;
    try {
        printed->second.form->append_json(message, text);
    } catch (const std::exception& error) {
        text.resize(start);
        throw devs::RunError{fmt::format("output \"{}\" at {} s: cannot print it: {}", port.name(),
                                         devs::format_seconds(time), devs::cause_of(error))};
    }
    text += "}\n";
}

}  // namespace rt
