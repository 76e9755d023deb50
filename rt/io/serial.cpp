#include <devs/error.hpp>
#include <rt/io/serial.hpp>

namespace rt {

Serial::Serial(SerialSettings settings)
    : StreamLink{settings.link, settings.terminator},
      settings_{std::move(settings)},
      first_{platform::open_serial_port(settings_.device, settings_.format)} {}

void Serial::input_ended(Peer& peer, int error) {
    report_loss(peer, error);
    stop_writing(peer);
    settings_.reconnect ? reopen_later() : give_up();
}

void Serial::reopen_later() {
    retry_.emplace(executor(), settings_.retry, [this] {
        std::optional<platform::ByteStream> port;
        try {
            port.emplace(platform::open_serial_port(settings_.device, settings_.format));
        } catch (const devs::RunError&) {
            return reopen_later();
        }
        add_peer(std::move(*port), settings_.device);
    });
}

void Serial::end() {
    retry_.reset();
    StreamLink::end();
}

}  // namespace rt
