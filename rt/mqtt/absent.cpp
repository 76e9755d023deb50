// Takes the place of mosquitto/ in a build without that library.

#include <devs/error.hpp>
#include <rt/mqtt/client.hpp>

namespace rt::mqtt {

std::unique_ptr<Client> Client::make(Broker, Listener&) {
    throw devs::ModelError{
        "this build has no MQTT: install libmosquitto-dev, and build again with the CMake option -DRTDEVS_MQTT=ON"};
}

}  // namespace rt::mqtt
