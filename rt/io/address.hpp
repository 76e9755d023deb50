#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace rt {

/// A port on a host, which is a name or an IPv4 or IPv6 address. To listen on port 0 is to let the system choose.
struct Address {
    std::uint16_t port = 0;
    std::string host = "127.0.0.1";
};

/// Reads "5000", "host:5000" or "[::1]:5000".
std::optional<Address> parse_address(std::string_view text);

}  // namespace rt
