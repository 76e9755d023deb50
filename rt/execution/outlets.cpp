#include <devs/error.hpp>
#include <rt/execution/outlets.hpp>

#include <fmt/format.h>

namespace rt::detail {

Outlets::Outlets(devs::RootCoordinator& root, IsExpired is_expired) : is_expired_{std::move(is_expired)} {
    for (const devs::Port* port : root.model().ports(devs::Direction::output)) outlets_[port];
    root.on_output([this](const devs::Port& port, devs::Slot message) { publish(port, message); });
}

Outlets::Outlet& Outlets::outlet_of(const devs::Port& port) {
    const auto found = outlets_.find(&port);
    if (found == outlets_.end())
        throw devs::ModelError{fmt::format("\"{}\" is not an output of the top model", port.path())};
    return found->second;
}

void Outlets::listen(const devs::Port& port, std::function<void(devs::Slot)> listener) {
    outlet_of(port).listeners.push_back(std::move(listener));
}

void Outlets::listen(std::function<void(const devs::Port&, devs::Slot)> listener) {
    listeners_.push_back(std::move(listener));
}

void Outlets::expire_after(const devs::Port& port, Duration lifetime) { outlet_of(port).lifetime = lifetime; }

void Outlets::publish(const devs::Port& port, devs::Slot message) {
    const Outlet& outlet = outlet_of(port);
    if (outlet.lifetime != devs::infinity && is_expired_(port, outlet.lifetime)) return;
    for (const auto& listener : outlet.listeners) listener(message);
    for (const auto& listener : listeners_) listener(port, message);
}

}  // namespace rt::detail
