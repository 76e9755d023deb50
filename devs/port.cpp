#include <devs/engine/router.hpp>
#include <devs/error.hpp>
#include <devs/model.hpp>
#include <devs/port.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

namespace devs {
namespace {

// A million models have the same few ports, so each label is kept once.
[[gnu::noinline]] const detail::PortLabel* intern_port_label(std::string_view name, const MessageType& type) {
    static std::mutex mutex;
    // Never destroyed, so that it outlives models with static storage.
    static auto& labels = *new std::map<std::pair<std::string, const MessageType*>, detail::PortLabel>;
    const std::lock_guard lock{mutex};
    return &labels.try_emplace({std::string{name}, &type}, detail::PortLabel{std::string{name}, &type}).first->second;
}

// Building a model asks for the same labels again and again, and this spares it the lock and the search.
const detail::PortLabel* shared_port_label(std::string_view name, const MessageType& type) {
    thread_local std::array<const detail::PortLabel*, 64> recent{};
    const std::size_t hint = name.empty() ? 0 : 5 * name.size() + static_cast<unsigned char>(name.back());
    const detail::PortLabel*& label = recent[hint % recent.size()];
    // Letter by letter, which for a short name is quicker than a call of memcmp.
    if (label && label->type == &type &&
        std::equal(name.begin(), name.end(), label->name.begin(), label->name.end(), std::equal_to{}))
        return label;
    return label = intern_port_label(name, type);
}

}  // namespace

Port::Port(Model& owner, std::string_view name, Direction direction, const MessageType& type)
    : owner_{&owner},
      role_{owner.kind_ == Model::Kind::atomic && direction == Direction::input ? Role::bag : Role::relay},
      direction_{direction},
      label_{shared_port_label(name, type)} {
    owner.declare(*this);
}

Port::Port(Model* owner, Role role, const MessageType& type)
    : owner_{owner}, role_{role}, direction_{Direction::output}, label_{shared_port_label("", type)} {}

std::string Port::path() const { return owner_->parent() ? owner_->path() + '.' + name() : name(); }

void Port::send_value(Value message) const {
    if (!message || message.type() != type()) {
        throw Error{fmt::format("port \"{}\" carries {}, and was given {}", name(), type().name(),
                                message ? message.type().name() : "nothing")};
    }
    detail::RunState& run = detail::Router::sending_run(*this);
    run.eventful = true;
    emit(run.messages.adopt(message));
}

void Port::emit(Slot message) const { detail::Router::send(*this, message); }

void* Port::reserve() const {
    detail::RunState& run = detail::Router::sending_run(*this);
    run.eventful = true;
    return run.messages.reserve(type());
}

void Port::destroy_after_step(void* message) const { owner_->run_->messages.destroy_later(type(), message); }

void Port::fail_to_read(std::size_t index) const {
    if (bag().empty()) throw Error{fmt::format("port \"{}\" was read, but no message came on it", name())};
    throw Error{fmt::format("message {} of port \"{}\" was read, but its bag has {}", index, name(), bag().size())};
}

}  // namespace devs
