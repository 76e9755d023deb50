#pragma once

#include <devs/engine/forward.hpp>
#include <devs/time.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace devs {

enum class Direction : std::uint8_t { input, output };

/// What a run's driver offers its models. The real-time executors derive theirs from it.
class Environment {
public:
    virtual ~Environment() = default;
    /// How far behind the wall clock the current instant began; nothing in virtual time.
    virtual std::optional<Duration> lateness() const = 0;
};

/// An atomic or a coupled model. It belongs to one run, and to the thread that steps that run.
class Model {
public:
    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;
    virtual ~Model();

    /// Given by the parent; the top model has none.
    const std::string& name() const { return name_; }
    /// The names from below the top down to this model, such as "line.wait".
    std::string path() const;
    /// For error messages: the quoted path, or "the top model".
    std::string label() const;
    Coupled* parent() const { return parent_; }

    /// In the order of their declaration.
    std::vector<Port*> ports() const;
    std::vector<Port*> ports(Direction direction) const;
    Port* find_port(Direction direction, std::string_view name) const;

    Atomic* as_atomic();
    const Atomic* as_atomic() const;
    Coupled* as_coupled();
    const Coupled* as_coupled() const;

    /// The simulated time; zero outside a run.
    Time now() const;
    /// How far behind the wall clock this instant began: zero in virtual time, and as recorded in a replay.
    Duration lateness() const;
    /// Null outside a run, and in a run that has none.
    Environment* environment() const;

protected:
    /// Has the nearest `Dynamic` model around this one run its `restructure()` when this step is over.
    void request_restructure();

private:
    friend Atomic;
    friend Attachment;
    friend Coordinator;
    friend Coupled;
    friend Dynamic;
    friend Port;
    friend RootCoordinator;
    friend Simulator;
    friend detail::Assembly;
    friend detail::Router;

    enum class Kind : std::uint8_t { atomic, coupled, dynamic };
    explicit Model(Kind kind) : kind_{kind}, in_transition_{kind == Kind::atomic} {}

    void declare(Port& port);
    template <class Visit>
    void for_each_port(Visit visit) const;

    detail::RunState* run_ = nullptr;
    std::uint32_t index_ = 0;  // Among the parent's components.
    Kind kind_;
    bool has_run_ = false;
    bool in_transition_;  // True also for an atomic model that has yet to start, whose constructor may call `hold`.
    Coupled* parent_ = nullptr;
    Port* last_port_ = nullptr;  // The ports form a ring, so one pointer gives both ends.
    std::string name_;
};

}  // namespace devs
