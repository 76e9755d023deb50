#pragma once

#include "blueprint.hpp"

#include <devs/observer.hpp>

#include <array>

namespace oracle {

using Bags = std::array<std::vector<Token>, port_count>;

/// A dynamic model changes this often at most, so that every run ends.
inline constexpr int max_changes = 4;

/// The behaviour of a random atomic model. Its state is a hash of all that has happened to it, in order, so that one
/// wrong elapsed time or one swap in a bag changes everything that follows.
class Automaton {
public:
    /// Empty if the schedule stays as it was.
    using Lifetime = std::optional<devs::Duration>;

    explicit Automaton(const Blueprint& model)
        : state_{model.id}, timers_{model.shape.timers}, inside_dynamic_{model.inside_dynamic} {}

    std::uint64_t state() const { return state_; }
    bool has_own_confluent() const { return fixed_traits_ % 3 == 0; }
    bool wants_change() const { return inside_dynamic_ && state_ % 5 == 0; }

    std::vector<std::pair<int, Token>> output() const {
        devs::Random random{state_};
        std::vector<std::pair<int, Token>> messages(random.below(4));
        for (auto& message : messages) message = {static_cast<int>(random.below(port_count)), random()};
        return messages;
    }

    Lifetime transition(devs::Transition kind, devs::Time now, devs::Duration elapsed, const Bags& bags) {
        state_ = mix(mix(state_, static_cast<std::uint64_t>(kind)), elapsed.count());
        for (const auto& bag : bags) {
            for (const Token token : bag) state_ = mix(state_, token);
            state_ = mix(state_, bag.size());
        }
        if (kind == devs::Transition::internal || kind == devs::Transition::confluent) --outputs_left_;
        devs::Random random{~state_};
        if (kind == devs::Transition::external && random.chance(0.4)) return std::nullopt;
        if (outputs_left_ <= 0 || random.chance(0.15)) return devs::infinity;
        return draw_lifetime(random, timers_, now);
    }

private:
    std::uint64_t state_;
    std::uint64_t fixed_traits_ = state_;
    Timers timers_;
    bool inside_dynamic_;
    int outputs_left_ = 4;
};

struct Event {
    enum Kind { initial, internal, external, confluent, at_input, at_output, removed };

    devs::Stamp stamp;
    Id model;
    Kind kind;
    std::int64_t detail;  ///< The elapsed time, or the port.
    std::uint64_t value;  ///< The new state, or the message.

    bool operator==(const Event&) const = default;
};

struct Traces {
    std::vector<Event> observed;     ///< What an `Observer` is told.
    std::vector<Event> transitions;  ///< What the models themselves go through.
    std::vector<Event> outputs;      ///< What leaves the top model.
};

/// Runs the scenario on a naive simulator that shares no code with the engine.
Traces run_reference(const Scenario& scenario);

enum class Driving { at_once, step_by_step };
Traces run_engine(const Scenario& scenario, bool keep_hierarchy, bool observe, Driving driving);

}  // namespace oracle
