#include <rt/io/link_types.hpp>
#include <rt/io/serial.hpp>
#include <rt/io/stdio.hpp>
#include <rt/io/tcp.hpp>
#include <rt/io/udp.hpp>
#include <rt/mqtt/topic_link.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rt {
namespace {

std::optional<Address> read_remote_address(const devs::Params& params, std::string_view key) {
    std::optional<Address> address = read_address(params, key);
    if (address && address->port == 0) params.report(key, "port 0 is only for listening");
    return address;
}

std::string read_terminator(const devs::Params& params) {
    auto terminator = params.get<std::string>("terminator", "\n");
    if (terminator.empty()) params.report("terminator", "lines need one");
    return terminator;
}

Duration read_period(const devs::Params& params, std::string_view key, Duration fallback) {
    const auto period = params.get<Duration>(key, fallback);
    if (period < std::chrono::milliseconds{1}) params.report(key, "must be at least 1ms");
    return period;
}

/// Nobody could find a port that the system chose, unless it is told.
template <class Listening, class Settings>
std::unique_ptr<Link> open_listening(const Settings& settings, const std::optional<Address>& listen) {
    auto link = std::make_unique<Listening>(settings);
    if (listen && listen->port == 0)
        fmt::print(stderr, "{}: listening on port {}\n", settings.link.name, link->local_port());
    return link;
}

LinkOpener read_udp(const devs::Params& params, LinkSettings link) {
    UdpSettings settings{read_address(params, "listen"), read_remote_address(params, "peer")};
    if (!settings.listen && !settings.peer) params.report("type", R"(it needs "listen", "peer" or both)");
    settings.accept = static_cast<Accept>(params.choose("accept", {"peer", "anyone", "first_answer"}, 0));
    if (!settings.peer && params.has("accept") && settings.accept != Accept::anyone)
        params.report("accept", R"(it needs a "peer")");
    if (!settings.peer && params.has("output") && !params.has("input"))
        params.report("output", R"(it needs a "peer" to go to, or an "input" to answer)");
    settings.terminator = params.get<std::string>("terminator", "");
    settings.link = std::move(link);
    return [settings] { return open_listening<Udp>(settings, settings.listen); };
}

LinkOpener read_tcp_client(const devs::Params& params, LinkSettings link) {
    TcpClientSettings settings{read_remote_address(params, "peer").value_or(Address{}), read_terminator(params)};
    if (!params.has("peer")) params.report("type", R"(it needs a "peer", such as 5000 or "host:5000")");
    settings.retry = read_period(params, "retry", settings.retry);
    settings.reconnect = params.get<bool>("reconnect", settings.reconnect);
    settings.timeout = read_period(params, "timeout", settings.timeout);
    settings.link = std::move(link);
    return [settings] { return std::make_unique<TcpClient>(settings); };
}

LinkOpener read_tcp_server(const devs::Params& params, LinkSettings link) {
    TcpServerSettings settings{read_address(params, "listen").value_or(Address{}), read_terminator(params)};
    if (!params.has("listen")) params.report("type", R"(it needs "listen", such as 5000 or "0.0.0.0:5000")");
    settings.max_clients = params.get<std::size_t>("max_clients", settings.max_clients);
    if (settings.max_clients == 0) params.report("max_clients", "must be at least 1");
    settings.timeout = read_period(params, "timeout", settings.timeout);
    settings.link = std::move(link);
    return [settings] { return open_listening<TcpServer>(settings, settings.listen); };
}

SerialFormat read_serial_format(const devs::Params& params) {
    SerialFormat format;
    format.baud = params.get<unsigned>("baud", format.baud);
    if (const auto rates = platform::baud_rates(); !std::binary_search(rates.begin(), rates.end(), format.baud))
        params.report("baud", fmt::format("must be one of {}", fmt::join(rates, ", ")));
    format.data_bits = params.get<unsigned>("data_bits", format.data_bits);
    if (format.data_bits < 5 || format.data_bits > 8) params.report("data_bits", "must be from 5 to 8");
    format.parity = static_cast<SerialFormat::Parity>(params.choose("parity", {"none", "even", "odd"}, 0));
    format.stop_bits = params.get<unsigned>("stop_bits", format.stop_bits);
    if (format.stop_bits != 1 && format.stop_bits != 2) params.report("stop_bits", "must be 1 or 2");
    format.flow = static_cast<SerialFormat::Flow>(params.choose("flow", {"none", "hardware", "software"}, 0));
    return format;
}

LinkOpener read_serial(const devs::Params& params, LinkSettings link) {
    SerialSettings settings{params.get<std::string>("device"), read_serial_format(params), read_terminator(params)};
    settings.retry = read_period(params, "retry", settings.retry);
    settings.reconnect = params.get<bool>("reconnect", settings.reconnect);
    settings.link = std::move(link);
    return [settings] { return std::make_unique<Serial>(settings); };
}

LinkOpener read_stdio(const devs::Params& params, LinkSettings link) {
    if (params.has("status") && !params.has("input")) params.report("status", R"(it needs an "input")");
    return [settings = StdioSettings{read_terminator(params), std::move(link)}] {
        return std::make_unique<Stdio>(settings);
    };
}

}  // namespace

std::span<const LinkType> link_types() {
    static constexpr std::array types{
        LinkType{"udp", read_udp},
        LinkType{"tcp_client", read_tcp_client},
        LinkType{"tcp_server", read_tcp_server},
        LinkType{"serial", read_serial},
        LinkType{"stdio", read_stdio},
        LinkType{"mqtt", mqtt::read_topic_link},
    };
    return types;
}

std::optional<Address> read_address(const devs::Params& params, std::string_view key) {
    if (!params.has(key)) return std::nullopt;
    if (params.kind(key) != devs::Params::Kind::text) return Address{params.get<std::uint16_t>(key)};
    if (auto address = parse_address(params.get<std::string>(key))) return address;
    params.report(key, R"(write a port up to 65535, or a host and a port, such as "plc:5000" or "[::1]:5000")");
    return Address{1};
}

}  // namespace rt
