#pragma once

#include <devs/root_coordinator.hpp>
#include <rt/clock.hpp>

#include <map>

namespace rt::detail {

/// Passes the top model's outputs to their listeners, unless they have expired.
class Outlets {
public:
    /// Is asked, for each message on a port with an expiry, whether it is too old.
    using IsExpired = std::function<bool(const devs::Port& port, Duration lifetime)>;

    Outlets(devs::RootCoordinator& root, IsExpired is_expired);
    Outlets(const Outlets&) = delete;

    void listen(const devs::Port& port, std::function<void(devs::Slot)> listener);
    void listen(std::function<void(const devs::Port&, devs::Slot)> listener);
    void expire_after(const devs::Port& port, Duration lifetime);
    Duration lifetime_of(const devs::Port& port) { return outlet_of(port).lifetime; }

private:
    struct Outlet {
        Duration lifetime = devs::infinity;
        std::vector<std::function<void(devs::Slot)>> listeners;
    };

    Outlet& outlet_of(const devs::Port& port);
    void publish(const devs::Port& port, devs::Slot message);

    IsExpired is_expired_;
    std::map<const devs::Port*, Outlet> outlets_;
    std::vector<std::function<void(const devs::Port&, devs::Slot)>> listeners_;
};

}  // namespace rt::detail
