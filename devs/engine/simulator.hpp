#pragma once

#include <devs/engine/forward.hpp>
#include <devs/engine/scheduled.hpp>

namespace devs {

/// A child of a coordinator: a `Simulator` or another `Coordinator`.
class Processor : protected detail::Scheduled {
public:
    Processor(const Processor&) = delete;
    Processor& operator=(const Processor&) = delete;

    Time last_time() const { return last_; }
    Time next_time() const { return next; }

protected:
    friend Coordinator;
    friend RootCoordinator;
    friend detail::Assembly;
    friend detail::Router;

    /// The coordinator tests this rather than make a second virtual call for each transition.
    enum class Kind : std::uint8_t { simulator, watched_simulator, coordinator };

    Processor(Model* model, Kind kind) : model_{model}, kind_{kind} {}
    ~Processor() = default;

    Time last_{};
    Coordinator* parent_ = nullptr;
    Model* model_;
    Kind kind_;
};

/// Runs one atomic model. It lies inside the model, so that a transition touches one piece of memory.
class Simulator final : public Processor {
public:
    explicit Simulator(Model& model) : Processor{&model, Kind::simulator} {}

    Atomic& model() const;
    /// The transitions that the model has taken at `last_time()`.
    std::uint32_t transitions_in_instant() const { return load_; }

private:
    friend Atomic;
    friend Coordinator;
    friend RootCoordinator;
    friend detail::Assembly;
    friend detail::Router;

    /// (i, t)
    void initialize(Time now);
    /// (*, t), first pass: λ.
    void output();
    /// (*, t), second pass, and (x, t): δint, δcon or δext.
    void transition(Time now, bool imminent);
    /// The same, and then tells the attachments and the observers.
    void watched_transition(Time now, bool imminent);
    void apply(Time now, bool imminent);
    void finish(bool same_instant);

    std::uint32_t load_ = 0;
    Port* filled_ = nullptr;
};

}  // namespace devs
