#include <devs/dynamic.hpp>
#include <devs/engine/assembly.hpp>
#include <devs/engine/router.hpp>
#include <devs/error.hpp>

#include <fmt/format.h>

namespace devs {

void Dynamic::remove(Model& component) {
    check_changeable();
    if (component.parent_ != this) {
        throw ModelError{fmt::format("cannot remove {}: it is not a component of {}", component.label(), label())};
    }
    if (component.run_) {
        detail::Assembly{*run_}.withdraw(component);
    } else {
        std::erase(newcomers_, &component);
    }
    component.for_each_port([&](Port& port) {
        if (port.direction_ == Direction::output) {
            std::vector<Port*> receivers;
            for (const Slot& target : port.targets()) {
                Port& first = *target.as<Port*>();
                if (first.role_ != Port::Role::discard) receivers.push_back(&detail::Router::end_of_coupling(first));
            }
            for (Port* receiver : receivers) decouple(port, *receiver);
            return;
        }
        for (auto entry = positions_.lower_bound({&port, nullptr});
             entry != positions_.end() && entry->first.first == &port;) {
            decouple(*(entry++)->first.second, port);
        }
    });
    release(component);
}

void Dynamic::decouple(Port& from, Port& to) {
    check_changeable();
    const auto entry = positions_.find({&to, &from});
    if (entry == positions_.end()) {
        throw ModelError{
            fmt::format("cannot decouple \"{}\" from \"{}\": they are not coupled", from.path(), to.path())};
    }
    // A gap keeps the other couplings where they are, so that one of a million can go at a constant cost.
    Slot& target = from.targets()[entry->second];
    if (Port* first = target.as<Port*>(); first != &to) destroy(static_cast<detail::Translator&>(*first));
    target = Slot::of(&detail::Router::gap());
    positions_.erase(entry);
    if (2 * ++gaps_[&from] > from.slots_.size) close_gaps(from);
}

void Dynamic::close_gaps(Port& from) {
    std::uint32_t kept = 0;
    for (const Slot target : from.targets()) {
        Port& first = *target.as<Port*>();
        if (first.role_ == Port::Role::discard) continue;
        positions_[{&detail::Router::end_of_coupling(first), &from}] = kept;
        from.slots_.data[kept++] = target;
    }
    from.slots_.size = kept;
    gaps_.erase(&from);
    detail::Router::route_as_declared(from);
}

void Dynamic::note_coupling(Port& from, Port& to) {
    if (!positions_.try_emplace({&to, &from}, from.slots_.size).second) detail::Router::refuse_duplicate(from, to);
}

void Dynamic::gained(Model& component) {
    newcomers_.push_back(&component);
    if (!std::exchange(unsettled_, true)) run_->unsettled.push_back(this);
}

void Dynamic::request() {
    run_->eventful = true;
    if (!std::exchange(requested_, true)) run_->restructuring.push_back(this);
}

}  // namespace devs
