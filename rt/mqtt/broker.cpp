#include <devs/error.hpp>
#include <rt/mqtt/broker.hpp>
#include <rt/platform/descriptor.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>

namespace rt::mqtt {
namespace {

constexpr std::string_view plain_scheme = "mqtt://";
constexpr std::string_view tls_scheme = "mqtts://";
constexpr std::size_t longest_password = 65'535;  // MQTT's own limit.

bool is_ascii_digit(char c) { return c >= '0' && c <= '9'; }
bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

bool is_this_machine(const std::string& host) {
    const bool numeric = std::all_of(host.begin(), host.end(), [](char c) { return is_ascii_digit(c) || c == '.'; });
    return host == "localhost" || host == "::1" || (numeric && host.starts_with("127."));
}

/// Enough of it to hold any password.
std::string start_of_file(const std::string& path, std::string_view what) {
    std::ifstream file{path, std::ios::binary};
    std::string text(longest_password + sizeof("\xEF\xBB\xBF\r\n"), '\0');
    file.read(text.data(), std::ssize(text));
    if (!file.is_open() || file.bad()) {
        throw devs::ModelError{
            fmt::format("cannot read the broker's {} \"{}\": {}", what, path, platform::error_text(errno))};
    }
    text.resize(static_cast<std::size_t>(file.gcount()));
    return text;
}

std::string password_in(const std::string& path) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::string text = start_of_file(path, "password file");
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    text.erase(0, text.find_first_not_of("\r\n"));
    text.resize(std::min(text.size(), text.find_first_of("\r\n")));
    if (text.empty()) throw devs::ModelError{fmt::format("the password file \"{}\" is empty", path)};
    if (text.find('\0') != std::string::npos || text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw devs::ModelError{fmt::format("the password file \"{}\" is not UTF-8: is it UTF-16?", path)};
    }
    return text;
}

}  // namespace

std::string Endpoint::text() const {
    const bool ipv6 = address.host.find(':') != std::string::npos;
    return fmt::format("{}:{}", ipv6 ? '[' + address.host + ']' : address.host, address.port);
}

Endpoint endpoint_of(const BrokerSettings& settings) {
    std::string_view text = settings.address;
    // It may hold a password, so it is not quoted.
    if (text.find('@') != std::string_view::npos) {
        throw devs::ModelError{
            fmt::format("a broker's address cannot hold a user or a password: the password goes in a file or in {}",
                        password_variable)};
    }
    const bool has_files = !settings.ca.empty() || !settings.cert.empty();
    const bool plain = text.starts_with(plain_scheme);
    const bool tls = text.starts_with(tls_scheme) || has_files;
    if (plain || text.starts_with(tls_scheme)) text.remove_prefix((plain ? plain_scheme : tls_scheme).size());
    if (plain && has_files) throw devs::ModelError{"certificates need TLS: write mqtts:// and not mqtt://"};
    if (settings.cert.empty() != settings.key.empty()) throw devs::ModelError{"a certificate and its key go together"};
    if (settings.user.empty() && !settings.password_file.empty()) throw devs::ModelError{"a password needs a user"};

    std::optional<Address> address = parse_address(text);
    if (!address && !std::all_of(text.begin(), text.end(), is_ascii_digit)) {
        address = parse_address(fmt::format("{}:{}", text, tls ? 8883 : 1883));
    }
    if (!address || address->port == 0 || address->host.find('/') != std::string::npos) {
        throw devs::ModelError{fmt::format(
            "\"{}\" is no broker's address: write HOST or HOST:PORT, after mqtts:// for TLS", settings.address)};
    }
    return {*address, tls};
}

Broker::Broker(BrokerSettings given) : settings{std::move(given)}, endpoint{endpoint_of(settings)} {
    if (!settings.ca.empty()) start_of_file(settings.ca, "certificate authority");
    if (!settings.cert.empty()) start_of_file(settings.cert, "client certificate");
    if (!settings.key.empty()) start_of_file(settings.key, "client key");

    if (!settings.password_file.empty()) {
        password = password_in(settings.password_file);
    } else if (const char* value = std::getenv(password_variable); value && !settings.user.empty()) {
        password = value;
    }
    if (password.size() > longest_password) {
        throw devs::ModelError{fmt::format("a password has at most {} bytes", longest_password)};
    }
    const bool exposed = !endpoint.tls && !is_this_machine(endpoint.address.host);
    if (!password.empty() && exposed && !settings.address.starts_with(plain_scheme)) {
        throw devs::ModelError{
            fmt::format("the password would cross the network unencrypted: write mqtts://{0} for "
                        "TLS, or mqtt://{0} to allow that",
                        settings.address)};
    }
}

std::string topic_level(std::string_view text) {
    std::string level;
    for (const char c : text) {
        const bool plain = is_ascii_letter(c) || is_ascii_digit(c) || c == '-' || c == '_' || c == '.';
        level += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return level;
}

}  // namespace rt::mqtt
