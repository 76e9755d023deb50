#pragma once

#include <rt/platform/byte_stream.hpp>

#include <vector>

namespace rt::platform {

struct SerialFormat {
    enum class Parity : std::uint8_t { none, even, odd };
    enum class Flow : std::uint8_t { none, hardware, software };

    unsigned baud = 9600;
    /// 5 to 8.
    unsigned data_bits = 8;
    Parity parity = Parity::none;
    /// 1 or 2.
    unsigned stop_bits = 1;
    Flow flow = Flow::none;
};

/// The rates that the system has, in rising order.
std::vector<unsigned> baud_rates();
/// Opens it raw, and locks it against others who lock. Throws `devs::RunError`.
ByteStream open_serial_port(const std::string& device, const SerialFormat& format);

}  // namespace rt::platform
