#include <devs/attachment.hpp>
#include <devs/dynamic.hpp>
#include <devs/engine/assembly.hpp>
#include <devs/engine/router.hpp>
#include <devs/error.hpp>
#include <devs/observer.hpp>

#include <fmt/format.h>

namespace devs::detail {
namespace {

Random stream_of(const Model& model, std::uint64_t seed) {
    return model.parent() ? stream_of(*model.parent(), seed).derive(model.name()) : Random{seed}.derive("");
}

}  // namespace

void Assembly::install(Model& model, Coordinator& coordinator) {
    std::size_t depth = 0;
    for (const Model* above = model.parent_; above; above = above->parent_) ++depth;
    attach(model, coordinator, stream_of(model, run_.options.seed), depth);
    resolve_all(model, coordinator);
}

void Assembly::attach(Model& model, Coordinator& coordinator, const Random& stream, std::size_t depth) {
    model.run_ = &run_;
    model.has_run_ = true;
    if (Atomic* atomic = model.as_atomic()) {
        atomic->random_ = stream;
        coordinator.add(atomic->simulator_);
    } else {
        if (depth == max_nesting) {
            throw ModelError{fmt::format("\"{}\" is nested deeper than the limit of {}", model.name(), max_nesting)};
        }
        Coupled& coupled = *model.as_coupled();
        if (needs_coordinator(coupled)) {
            coupled.coordinator_ = std::make_unique<Coordinator>(run_, &coupled);
            coordinator.add(*coupled.coordinator_);
        }
        attach_components(coupled, coupled.coordinator_ ? *coupled.coordinator_ : coordinator, stream, depth + 1);
    }
    assign_roles(model);
}

void Assembly::attach_components(Coupled& coupled, Coordinator& coordinator, const Random& stream, std::size_t depth) {
    const auto attach_once = [&](Model& component) {
        if (!component.run_) attach(component, coordinator, stream.derive(component.name_), depth);
    };
    // Ranking by priority makes the least rank the one that Select picks, through any number of merged levels.
    if (run_.classic && coupled.priority_ && !coupled.chooses_at_run_time()) {
        for (const std::string& name : *coupled.priority_) {
            Model* listed = coupled.component(name);
            if (!listed)
                throw ModelError{
                    fmt::format("the Select of {} lists \"{}\", which is not a component", coupled.label(), name)};
            attach_once(*listed);
        }
    }
    for (const auto& component : coupled.components_) {
        if (component) attach_once(*component);
    }
}

bool Assembly::needs_coordinator(const Coupled& coupled) const {
    // Such a model deals with its components one by one, so each of those must stay whole too.
    const auto handles_components = [&](const Coupled* model) {
        return model && (model->kind_ == Model::Kind::dynamic || (run_.classic && model->chooses_at_run_time()));
    };
    return run_.options.keep_hierarchy || handles_components(&coupled) || handles_components(coupled.parent_);
}

void Assembly::assign_roles(Model& model) {
    const Coupled* coupled = model.as_coupled();
    std::array<std::size_t, 2> counts{};
    model.for_each_port([&](Port& port) {
        ++counts[static_cast<std::size_t>(port.direction_)];
        if (&model == run_.top && port.direction_ == Direction::output) {
            port.role_ = Port::Role::exit;
        } else if (coupled && coupled->coordinator_) {
            port.role_ = Port::Role::boundary;
        } else if (run_.classic && port.role_ == Port::Role::bag) {
            port.role_ = Port::Role::single;
        }
    });
    if (counts[0] > 1 || counts[1] > 1) refuse_twin_ports(model);
}

void Assembly::refuse_twin_ports(const Model& model) {
    scratch_.clear();
    model.for_each_port([&](Port& port) { scratch_.push_back(&port); });
    const auto key = [](const Port* port) { return std::pair{port->direction_, std::string_view{port->name()}}; };
    std::sort(scratch_.begin(), scratch_.end(), [&](const Port* a, const Port* b) { return key(a) < key(b); });
    const auto twin = std::adjacent_find(scratch_.begin(), scratch_.end(),
                                         [&](const Port* a, const Port* b) { return key(a) == key(b); });
    if (twin != scratch_.end()) {
        throw ModelError{fmt::format("{} has two ports named \"{}\"", model.label(), (*twin)->name())};
    }
}

void Assembly::resolve_all(Model& model, Coordinator& coordinator) {
    Coupled* coupled = model.as_coupled();
    Coordinator& inner = coupled && coupled->coordinator_ ? *coupled->coordinator_ : coordinator;
    model.for_each_port([&](Port& port) {
        if (port.role_ > Port::Role::single) resolve(port, port.direction_ == Direction::input ? inner : coordinator);
    });
    if (!coupled) return;
    for (const auto& component : coupled->components_) {
        if (component) resolve_all(*component, inner);
    }
}

// A newcomer that is still waiting to be installed has yet to learn its ports' roles.
bool Assembly::is_merged(const Port& port) { return port.role_ == Port::Role::relay && port.owner_->run_; }

// A merged port with many routes stays as a stage, or n senders through it to m receivers would need n × m routes.
// Observers are told of every port, so then all stay.
bool Assembly::skips(const Port& port) const {
    constexpr std::uint32_t most_routes_copied = 8;
    return is_merged(port) && !run_.observed && port.route_count_ <= most_routes_copied;
}

void Assembly::resolve(Port& port, Coordinator& scope) {
    if (std::exchange(port.resolved_, true)) return;
    if (port.role_ == Port::Role::exit) port.slots_.push_back(Slot::of(&port));  // For an atomic top model's `send`.
    Router::route_as_declared(port);

    std::size_t count = 0;
    bool shortened = false;
    for (const Slot& slot : port.targets()) {
        Port& target = *slot.as<Port*>();
        if (is_merged(target)) resolve(target, scope);
        shortened |= skips(target);
        count += skips(target) ? target.route_count_ : 1;
    }
    refuse_duplicates(port);
    if (!shortened) return;

    auto* routes = static_cast<Slot*>(
        scope.route_memory().allocate(std::max<std::size_t>(count, 1) * sizeof(Slot), alignof(Slot)));
    port.routes_ = routes;
    port.route_count_ = static_cast<std::uint32_t>(count);
    for (const Slot& slot : port.targets()) {
        const Port& target = *slot.as<Port*>();
        routes = skips(target) ? std::uninitialized_copy_n(target.routes_, target.route_count_, routes)
                               : std::uninitialized_copy_n(&slot, 1, routes);
    }
}

void Assembly::refuse_duplicates(const Port& from) {
    if (from.targets().size() < 2) return;
    for (const bool mark : {true, false}) {
        for (const Slot& slot : from.targets()) {
            Port& to = Router::end_of_coupling(*slot.as<Port*>());
            if (to.role_ != Port::Role::discard && std::exchange(to.marked_, mark) == mark)
                Router::refuse_duplicate(from, to);
        }
    }
}

void Assembly::withdraw(Model& component) {
    for (Observer* observer : run_.options.observers) observer->removed(run_.stamp(), component);
    Processor& processor = Router::processor_of(component);
    processor.parent_->remove(processor);
    release(component);
    std::erase_if(run_.inputs, [](const RunState::Input& input) { return !input.port->owner_->run_; });
}

void Assembly::release(Model& model) noexcept {
    if (!model.run_) return;
    if (Atomic* atomic = model.as_atomic()) {
        for (Attachment* attachment = atomic->last_attachment_; attachment; attachment = attachment->previous_) {
            attachment->cancel_alarm();
            attachment->run_ended();
        }
    } else {
        for (const auto& component : model.as_coupled()->components_) {
            if (component) release(*component);
        }
    }
    if (model.kind_ == Model::Kind::dynamic) {
        auto* dynamic = static_cast<Dynamic*>(&model);
        if (dynamic->requested_) std::erase(run_.restructuring, dynamic);
        if (dynamic->unsettled_) std::erase(run_.unsettled, dynamic);
    }
    model.run_ = nullptr;
}

}  // namespace devs::detail
