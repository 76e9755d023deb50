#include <devs/error.hpp>
#include <rt/platform/serial_port.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <termios.h>

#include <algorithm>
#include <array>

namespace rt::platform {
namespace {

struct BaudCode {
    unsigned rate;
    speed_t code;
};

constexpr auto baud_codes = std::to_array<BaudCode>(
    {{110, B110},         {300, B300},         {600, B600},         {1200, B1200},       {1800, B1800},
     {2400, B2400},       {4800, B4800},       {9600, B9600},       {19200, B19200},     {38400, B38400},
     {57600, B57600},     {115200, B115200},   {230400, B230400},   {460800, B460800},   {500000, B500000},
     {576000, B576000},   {921600, B921600},   {1000000, B1000000}, {1152000, B1152000}, {1500000, B1500000},
     {2000000, B2000000}, {2500000, B2500000}, {3000000, B3000000}, {3500000, B3500000}, {4000000, B4000000}});

void apply_serial_format(const SerialFormat& format, termios& modes) {
    constexpr std::array<tcflag_t, 4> sizes{CS5, CS6, CS7, CS8};
    const auto* baud = std::find_if(baud_codes.begin(), baud_codes.end(),
                                    [&](const BaudCode& known) { return known.rate == format.baud; });
    if (baud == baud_codes.end() || format.data_bits - 5 >= sizes.size() || format.stop_bits - 1 > 1) {
        throw devs::ModelError{fmt::format("no serial port has {} baud, {} data bits and {} stop bits", format.baud,
                                           format.data_bits, format.stop_bits)};
    }
    cfmakeraw(&modes);
    cfsetspeed(&modes, baud->code);
    modes.c_iflag &= ~tcflag_t{IXOFF | IXANY | INPCK | IGNPAR};
    modes.c_cflag &= ~tcflag_t{CSIZE | PARODD | CSTOPB | CRTSCTS};
    modes.c_cflag |= CLOCAL | CREAD | sizes.at(format.data_bits - 5);
    if (format.parity != SerialFormat::Parity::none) {
        modes.c_cflag |= PARENB;
        modes.c_iflag |= INPCK;
    }
    if (format.parity == SerialFormat::Parity::odd) modes.c_cflag |= PARODD;
    if (format.stop_bits == 2) modes.c_cflag |= CSTOPB;
    if (format.flow == SerialFormat::Flow::hardware) modes.c_cflag |= CRTSCTS;
    if (format.flow == SerialFormat::Flow::software) modes.c_iflag |= IXON | IXOFF;
}

}  // namespace

std::vector<unsigned> baud_rates() {
    std::vector<unsigned> rates;
    rates.reserve(baud_codes.size());
    for (const BaudCode& known : baud_codes) rates.push_back(known.rate);
    return rates;
}

ByteStream open_serial_port(const std::string& device, const SerialFormat& format) {
    const std::string action = "open the serial port " + device;
    Descriptor port{open(device.c_str(), O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)};
    if (!port) fail_to(action);
    termios modes{};
    if (tcgetattr(port.number(), &modes) != 0) throw devs::RunError{"cannot " + action + ": it is not a terminal"};
    // Two readers would each get some of the bytes.
    if (flock(port.number(), LOCK_EX | LOCK_NB) != 0) throw devs::RunError{"cannot " + action + ": it is in use"};
    apply_serial_format(format, modes);
    if (tcsetattr(port.number(), TCSANOW, &modes) != 0) fail_to(action);
    return {std::move(port), ByteStream::Kind::serial_port};
}

}  // namespace rt::platform
