#include <soccer/agent/inputs.hpp>
#include <soccer/agent/sender.hpp>

namespace soccer {
namespace {

Dispatch write_datagrams(Dispatch dispatch) {
    constexpr std::size_t usual_length = 96;
    for (const Commands& commands : dispatch.commands) {
        std::string& datagram = dispatch.datagrams.emplace_back();
        datagram.reserve(usual_length);
        append_text(datagram, commands, *dispatch.limits);
    }
    return dispatch;
}

}  // namespace

Sender::Sender() : ActivityModel{&write_datagrams, quick_work} {}

std::optional<Dispatch> Sender::activate() {
    if (!send_command.fresh()) return std::nullopt;
    return Dispatch{send_command.take(), server_setting ? *server_setting : ServerSetting{}};
}

void Sender::send(Dispatch& dispatch) const {
    for (std::string& datagram : dispatch.datagrams) {
        if (!datagram.empty()) out.send(std::move(datagram));
    }
    for (Commands& commands : dispatch.commands) sent.send(std::move(commands));
}

}  // namespace soccer
