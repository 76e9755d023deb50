#include <devs/engine/router.hpp>
#include <devs/error.hpp>
#include <devs/model.hpp>
#include <devs/port.hpp>

#include <fmt/core.h>

#include <mutex>
#include <set>

namespace devs {
namespace {

// A million models have the same few port names, so each name is kept once.
const std::string* shared_port_name(std::string_view name) {
    static std::mutex mutex;
    static auto& names = *new std::set<std::string, std::less<>>;  // Outlives models with static storage.
    const std::lock_guard lock{mutex};
    const auto known = names.find(name);
    return &*(known != names.end() ? known : names.emplace(name).first);
}

}  // namespace

Port::Port(Model& owner, std::string_view name, Direction direction, const MessageType& type)
    : owner_{&owner},
      role_{owner.as_atomic() && direction == Direction::input ? Role::bag : Role::relay},
      direction_{direction},
      name_{shared_port_name(name)},
      type_{&type} {
    owner.declare(*this);
}

Port::Port(Model* owner, Role role, const MessageType& type)
    : owner_{owner}, role_{role}, direction_{Direction::output}, name_{shared_port_name("")}, type_{&type} {}

std::string Port::path() const { return owner_->parent() ? owner_->path() + '.' + name() : name(); }

void Port::send_value(Value message) const {
    if (!message || message.type() != type()) {
        throw Error{fmt::format("port \"{}\" carries {}, and was given {}", name(), type().name(),
                                message ? message.type().name() : "nothing")};
    }
    emit(detail::Router::sending_run(*this).messages.adopt(message));
}

void Port::emit(Slot message) const { detail::Router::send(*this, message); }

void* Port::reserve() const { return detail::Router::sending_run(*this).messages.reserve(type()); }

void Port::destroy_after_step(void* message) const { owner_->run_->messages.destroy_later(type(), message); }

void Port::fail_to_read(std::size_t index) const {
    if (bag().empty()) throw Error{fmt::format("port \"{}\" was read, but no message came on it", name())};
    throw Error{fmt::format("message {} of port \"{}\" was read, but its bag has {}", index, name(), bag().size())};
}

}  // namespace devs
