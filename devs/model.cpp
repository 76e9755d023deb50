#include <devs/atomic.hpp>
#include <devs/dynamic.hpp>
#include <devs/engine/run_state.hpp>
#include <devs/error.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace devs {

Model::~Model() {
    if (run_ && run_->top == this) run_->top = nullptr;
}

std::string Model::path() const {
    std::vector<const Model*> chain;
    for (const Model* model = this; model->parent_; model = model->parent_) chain.push_back(model);
    std::string path;
    for (auto model = chain.rbegin(); model != chain.rend(); ++model) {
        if (!path.empty()) path += '.';
        path += (*model)->name_;
    }
    return path;
}

std::string Model::label() const { return parent_ ? '"' + path() + '"' : "the top model"; }

std::vector<Port*> Model::ports() const {
    std::vector<Port*> all;
    for_each_port([&](Port& port) { all.push_back(&port); });
    return all;
}

std::vector<Port*> Model::ports(Direction direction) const {
    std::vector<Port*> chosen = ports();
    std::erase_if(chosen, [&](const Port* port) { return port->direction() != direction; });
    return chosen;
}

Port* Model::find_port(Direction direction, std::string_view name) const {
    Port* found = nullptr;
    for_each_port([&](Port& port) {
        if (port.direction() == direction && port.name() == name) found = &port;
    });
    return found;
}

Atomic* Model::as_atomic() { return kind_ == Kind::atomic ? static_cast<Atomic*>(this) : nullptr; }
const Atomic* Model::as_atomic() const { return const_cast<Model*>(this)->as_atomic(); }
Coupled* Model::as_coupled() { return kind_ != Kind::atomic ? static_cast<Coupled*>(this) : nullptr; }
const Coupled* Model::as_coupled() const { return const_cast<Model*>(this)->as_coupled(); }

Time Model::now() const { return run_ ? run_->now : Time{}; }

Environment* Model::environment() const { return run_ ? run_->options.environment : nullptr; }

Duration Model::lateness() const {
    return environment() ? environment()->lateness().value_or(Duration::zero()) : Duration::zero();
}

void Model::request_restructure() {
    Coupled* around = parent_;
    while (around && around->kind_ != Kind::dynamic) around = around->parent_;
    if (!around || !run_) throw Error{"request_restructure() needs a running devs::Dynamic model around the caller"};
    static_cast<Dynamic*>(around)->request();
}

void Model::declare(Port& port) {
    if (run_) throw ModelError{fmt::format("{} is running, and cannot gain port \"{}\"", label(), port.name())};
    port.next_ = last_port_ ? std::exchange(last_port_->next_, &port) : &port;
    last_port_ = &port;
}

}  // namespace devs
