#include <rt/io/address.hpp>

#include <charconv>

namespace rt {

std::optional<Address> parse_address(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    Address address;
    if (colon != std::string::npos) address.host = text.substr(0, colon);
    const bool bracketed = address.host.starts_with('[') && address.host.ends_with(']');
    if (bracketed) address.host = address.host.substr(1, address.host.size() - 2);
    const std::string_view port = text.substr(colon + 1);
    const auto parsed = std::from_chars(port.data(), port.data() + port.size(), address.port);
    const bool whole = parsed.ec == std::errc{} && parsed.ptr == port.data() + port.size();
    if (!whole || address.host.empty() || (!bracketed && address.host.find(':') != std::string::npos))
        return std::nullopt;
    return address;
}

}  // namespace rt
