#include <devs/dynamic.hpp>
#include <devs/engine/coordinator.hpp>
#include <devs/engine/name_index.hpp>
#include <devs/engine/router.hpp>
#include <devs/error.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace devs {

Coupled::Coupled() : Coupled{Kind::coupled} {}
Coupled::Coupled(Kind kind) : Model{kind} {}
Coupled::~Coupled() = default;

Model& Coupled::adopt(std::string name, std::unique_ptr<Model> component) {
    check_changeable();
    if (name.empty() || std::find(name.begin(), name.end(), '.') != name.end()) {
        throw ModelError{fmt::format("\"{}\" cannot name a component: a name is not empty and has no dot", name)};
    }
    if (!component || component->has_run_) {
        throw ModelError{fmt::format("component \"{}\" is null or has been in a run", name)};
    }
    if (!names_ && components_.size() >= NameIndex::worthwhile) names_ = std::make_unique<NameIndex>(components_);
    const auto index = static_cast<std::uint32_t>(components_.size());
    if (names_ ? !names_->claim(name, index) : this->component(name) != nullptr) {
        throw ModelError{fmt::format("two components are named \"{}\"", name)};
    }
    component->name_ = std::move(name);
    component->parent_ = this;
    component->index_ = index;
    Model& added = *components_.emplace_back(std::move(component));
    if (run_) static_cast<Dynamic*>(this)->gained(added);
    return added;
}

std::unique_ptr<Model> Coupled::release(Model& component) {
    std::unique_ptr<Model> released = std::move(components_[component.index_]);
    // Closing the gaps only when they are the majority keeps the cost of a removal constant on average.
    if (2 * ++removed_count_ > components_.size()) {
        std::erase(components_, nullptr);
        for (std::uint32_t index = 0; index < components_.size(); ++index) components_[index]->index_ = index;
        removed_count_ = 0;
        names_ = components_.size() >= NameIndex::worthwhile ? std::make_unique<NameIndex>(components_) : nullptr;
    }
    return released;
}

Port& Coupled::add_port(std::string_view name, Direction direction, const MessageType& type) {
    return *own_ports_.emplace_back(std::make_shared<Port>(*this, name, direction, type));
}

void Coupled::link(Port& from, Port& to, std::unique_ptr<detail::Translator> translator) {
    check_changeable();
    check_coupling(from, to, translator != nullptr);
    auto* dynamic = kind_ == Kind::dynamic ? static_cast<Dynamic*>(this) : nullptr;
    if (dynamic) dynamic->note_coupling(from, to);
    Port* first = &to;
    if (translator) {
        first = translator.get();
        first->slots_.push_back(Slot::of(&to));
        detail::Router::route_as_declared(*first);
        translator->index_ = translators_.size();
        translators_.push_back(std::move(translator));
    }
    from.slots_.push_back(Slot::of(first));
    if (dynamic) detail::Router::route_as_declared(from);
}

void Coupled::destroy(detail::Translator& translator) {
    const std::size_t index = translator.index_;
    translators_.back()->index_ = index;
    std::swap(translators_[index], translators_.back());
    translators_.pop_back();
}

void Coupled::check_coupling(const Port& from, const Port& to, bool translated) const {
    const auto refuse = [&](std::string_view cause) {
        throw ModelError{fmt::format("cannot couple \"{}\" to \"{}\": {}", from.path(), to.path(), cause)};
    };
    const auto is_end = [&](const Port& port, Direction own) {
        if (port.owner_ != this && port.owner_->parent_ != this) {
            refuse(fmt::format("\"{}\" is a port of neither this model nor one of its components", port.path()));
        }
        return (port.direction_ == own) == (port.owner_ == this);
    };
    if (!is_end(from, Direction::input)) refuse("a coupling starts at this model's input or a component's output");
    if (!is_end(to, Direction::output)) refuse("a coupling ends at a component's input or this model's output");
    if (from.owner_ == to.owner_) {
        refuse(from.owner_ == this ? "an input cannot lead straight to an output" : "a component cannot feed itself");
    }
    if (!translated && from.type() != to.type()) {
        refuse(fmt::format("one carries {} and the other {}", from.type().name(), to.type().name()));
    }
}

void Coupled::check_changeable() const {
    if (!run_) return;
    if (kind_ != Kind::dynamic) {
        throw ModelError{fmt::format("{} is running: only a devs::Dynamic model can change then", label())};
    }
    if (run_->phase != detail::Phase::between_steps) {
        throw ModelError{fmt::format("{} cannot change during a step: call request_restructure()", label())};
    }
}

void Coupled::set_priority(std::vector<std::string> names) {
    check_changeable();
    priority_ = std::move(names);
    select_ = nullptr;
}

void Coupled::set_select(Select select) {
    check_changeable();
    select_ = std::move(select);
    priority_.reset();
}

const Model& Coupled::choose(std::span<const Model* const> imminent) const {
    const auto is_imminent = [&](const Model* model) { return std::count(imminent.begin(), imminent.end(), model); };
    if (select_) {
        const Model* chosen = select_(imminent);
        if (!is_imminent(chosen)) throw Error{"Select did not return one of the imminent components"};
        return *chosen;
    }
    for (const std::string& name : *priority_) {
        if (const Model* listed = component(name); is_imminent(listed)) return *listed;
    }
    return *imminent.front();
}

std::vector<Model*> Coupled::components() const {
    std::vector<Model*> present;
    present.reserve(components_.size() - removed_count_);
    for (const auto& component : components_) {
        if (component) present.push_back(component.get());
    }
    return present;
}

Model* Coupled::component(std::string_view name) const {
    if (names_) return names_->find(name);
    for (const auto& component : components_) {
        if (component && component->name_ == name) return component.get();
    }
    return nullptr;
}

Model* Coupled::find(std::string_view path) const {
    const std::size_t dot = path.find('.');
    Model* first = component(path.substr(0, dot));
    if (!first || dot == std::string_view::npos) return first;
    return first->as_coupled() ? first->as_coupled()->find(path.substr(dot + 1)) : nullptr;
}

std::vector<Coupling> Coupled::couplings() const {
    std::vector<Coupling> all;
    const auto collect = [&](const Model& model, Direction direction) {
        model.for_each_port([&](Port& from) {
            if (from.direction_ != direction) return;
            for (const Slot& target : from.targets()) {
                Port* first = target.as<Port*>();
                if (first->role_ == Port::Role::discard) continue;
                Port& to = detail::Router::end_of_coupling(*first);
                all.push_back({&from, &to, &to != first});
            }
        });
    };
    collect(*this, Direction::input);
    for (const Model* component : components()) collect(*component, Direction::output);
    return all;
}

}  // namespace devs
