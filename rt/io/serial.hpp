#pragma once

#include <rt/io/stream_link.hpp>
#include <rt/platform/serial_port.hpp>

namespace rt {

using platform::SerialFormat;

struct SerialSettings {
    std::string device;
    SerialFormat format;
    std::string terminator = "\n";
    /// The pause between tries to open a device that was lost.
    Duration retry = std::chrono::milliseconds{250};
    /// If not, the loss of the device is the end of the link.
    bool reconnect = true;
    LinkSettings link{.name = "serial"};
};

/// Lines over a serial port, which is opened again if it is unplugged.
class Serial final : public StreamLink {
public:
    /// Opens the device, or throws `devs::RunError`.
    explicit Serial(SerialSettings settings);

private:
    void begin() override { add_peer(std::move(first_), settings_.device); }
    void input_ended(Peer& peer, int error) override;
    void end() override;

    void reopen_later();

    SerialSettings settings_;
    platform::ByteStream first_;
    std::optional<Alarm> retry_;
};

}  // namespace rt
