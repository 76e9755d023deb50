#pragma once

#include <devs/engine/simulator.hpp>
#include <devs/port.hpp>
#include <devs/random.hpp>

#include <optional>

namespace devs {

/// An atomic DEVS model. Declare `In<T>` and `Out<T>` members and override the functions that the model needs.
/// It starts passive, unless the constructor or `initialize()` calls `hold`.
class Atomic : public Model {
public:
    /// Runs once, when the model joins a run. `now()` and `random()` are ready.
    virtual void initialize() {}
    /// δext: the input ports hold the bag. The schedule stays as it was unless `hold` or `passivate` is called.
    virtual void external(Duration /*elapsed*/) {}
    /// λ: runs just before `internal` or `confluent`. The only place to send from.
    virtual void output() const {}
    /// δint: the model is passive afterwards unless `hold` is called.
    virtual void internal() {}
    /// δcon: input came just as the state ran out.
    virtual void confluent() {
        internal();
        external(Duration::zero());
    }
    /// The state as traces show it.
    virtual std::string state() const { return {}; }

    const Simulator& simulator() const { return simulator_; }
    /// In the order of their declaration.
    std::vector<Attachment*> attachments() const;

protected:
    Atomic() : Model{Kind::atomic} {}

    /// ta: the state lasts this long from now.
    void hold(Duration lifetime) {
        // Unsigned, so that one test catches a negative lifetime too.
        const auto room = static_cast<std::uint64_t>((never - simulator_.last_).count());
        if (static_cast<std::uint64_t>(lifetime.count()) >= room || !in_transition_) [[unlikely]]
            return hold_unusual(lifetime);
        simulator_.next = simulator_.last_ + lifetime;
    }
    template <class Rep, class Period>
    void hold(std::chrono::duration<Rep, Period> lifetime) {
        using Given = std::chrono::duration<Rep, Period>;
        if constexpr (std::is_convertible_v<Given, Duration> && sizeof(Rep) == sizeof(Duration)) {
            if (lifetime >= Given::zero() && lifetime < std::chrono::floor<Given>(infinity))
                return hold(Duration{lifetime});
        }
        hold(to_duration(lifetime));
    }
    /// The state lasts until `end`, which may be `never`.
    void hold_until(Time end) { hold(end == never ? infinity : end - simulator_.last_); }
    /// The state lasts until input comes.
    void passivate() {
        if (!in_transition_) [[unlikely]]
            return hold_unusual(infinity);
        simulator_.next = never;
    }

    bool passive() const { return simulator_.next == never; }
    /// What is left of the state's lifetime.
    Duration remaining() const { return passive() ? infinity : simulator_.next - now(); }
    /// This model's own stream, derived from the run's seed and the model's path. Not for use in a constructor.
    Random& random() { return random_; }

private:
    friend Attachment;
    friend Coordinator;
    friend RootCoordinator;
    friend Simulator;
    friend detail::Assembly;
    friend detail::Router;

    void hold_unusual(Duration lifetime);

    Attachment* last_attachment_ = nullptr;
    Simulator simulator_{*this};
    Random random_;
};

inline Atomic& Simulator::model() const { return static_cast<Atomic&>(*model_); }

}  // namespace devs
