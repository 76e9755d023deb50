// Builds a blueprint from the public API alone, and runs it on the engine.
#include "automaton.hpp"

#include <devs/dynamic.hpp>
#include <devs/root_coordinator.hpp>

namespace oracle {
namespace {

using devs::Transition;

/// Port 1 carries its tokens on the heap, so that a sanitizer sees one that is read late or never destroyed.
using Boxed = std::unique_ptr<Token>;

Token unbox(const devs::Port& port, devs::Slot message) {
    return port.name() == "plain" ? message.as<Token>() : *message.as<Boxed>();
}

Id id_of(const devs::Model& model, Id top) { return model.parent() ? std::stoull(model.name()) : top; }

struct Run final : devs::Observer {
    void sent(devs::Stamp stamp, const devs::Port& port, devs::Slot message) override {
        traces.observed.push_back(passage(stamp, port, message));
    }
    void transitioned(devs::Stamp stamp, const devs::Atomic& model, Transition kind, devs::Duration elapsed) override {
        traces.observed.push_back(
            {stamp, id_of(model, top), Event::Kind(kind), elapsed.count(), std::stoull(model.state())});
    }
    void removed(devs::Stamp stamp, const devs::Model& model) override {
        traces.observed.push_back({stamp, id_of(model, top), Event::removed, 0, 0});
    }
    Event passage(devs::Stamp stamp, const devs::Port& port, devs::Slot message) const {
        const auto kind = port.direction() == devs::Direction::input ? Event::at_input : Event::at_output;
        return {stamp, id_of(port.owner(), top), kind, port.name() == "plain" ? 0 : 1, unbox(port, message)};
    }

    Id top = 0;
    devs::RootCoordinator* root = nullptr;
    Traces traces;
};

template <class Base>
struct WithPorts : Base {
    devs::In<Token> plain_in{*this, "plain"};
    devs::In<Boxed> boxed_in{*this, "boxed"};
    devs::Out<Token> plain_out{*this, "plain"};
    devs::Out<Boxed> boxed_out{*this, "boxed"};
};

class Actor final : public WithPorts<devs::Atomic> {
public:
    Actor(const Blueprint& plan, Run& run) : id_{plan.id}, automaton_{plan}, run_{run} {}

    void initialize() override { apply(Transition::initial, {}); }
    void internal() override { apply(Transition::internal, {}); }
    void external(devs::Duration elapsed) override { apply(Transition::external, elapsed); }
    void confluent() override {
        if (automaton_.has_own_confluent()) return apply(Transition::confluent, {});
        Atomic::confluent();
    }
    void output() const override {
        for (const auto& [port, token] : automaton_.output()) {
            port == 0 ? plain_out.send(token) : boxed_out.send(std::make_unique<Token>(token));
        }
    }
    std::string state() const override { return std::to_string(automaton_.state()); }

private:
    void apply(Transition kind, devs::Duration elapsed) {
        Bags bags;
        if (kind != Transition::internal) {
            bags[0].assign(plain_in.begin(), plain_in.end());
            for (const Boxed& boxed : boxed_in) bags[1].push_back(*boxed);
        }
        const Automaton::Lifetime lifetime = automaton_.transition(kind, now(), elapsed, bags);
        // Only δext has a schedule to cancel: the others end passive unless they hold.
        if (lifetime && *lifetime != devs::infinity) hold(*lifetime);
        if (lifetime == devs::infinity && kind == Transition::external) passivate();
        if (kind == Transition::initial) return;
        run_.traces.transitions.push_back(
            {run_.root->stamp(), id_, Event::Kind(kind), elapsed.count(), automaton_.state()});
        if (automaton_.wants_change()) request_restructure();
    }

    Id id_;
    Automaton automaton_;
    Run& run_;
};

std::unique_ptr<devs::Model> build(const Blueprint& plan, Run& run);

devs::Port& end_of_link(devs::Coupled& group, Id id, int port, devs::Direction own) {
    if (id == self) return *group.ports(own)[port];
    const auto other = own == devs::Direction::input ? devs::Direction::output : devs::Direction::input;
    return *group.find(std::to_string(id))->ports(other)[port];
}
devs::Port& source(devs::Coupled& group, const Link& link) {
    return end_of_link(group, link.from, link.from_port, devs::Direction::input);
}
devs::Port& target(devs::Coupled& group, const Link& link) {
    return end_of_link(group, link.to, link.to_port, devs::Direction::output);
}

template <class Use>
void with_static_type(devs::Port& port, Use use) {
    const bool plain = port.name() == "plain";
    if (port.direction() == devs::Direction::input) {
        plain ? use(static_cast<devs::In<Token>&>(port)) : use(static_cast<devs::In<Boxed>&>(port));
    } else {
        plain ? use(static_cast<devs::Out<Token>&>(port)) : use(static_cast<devs::Out<Boxed>&>(port));
    }
}

template <class From, class To>
struct Carry {
    std::optional<To> operator()(const From& message) const {
        std::optional<Token> token;
        if constexpr (std::is_same_v<From, Token>) {
            token = link.carry(message);
        } else {
            token = link.carry(*message);
        }
        if constexpr (std::is_same_v<To, Token>) {
            return token;
        } else {
            return token ? std::optional{std::make_unique<Token>(*token)} : std::nullopt;
        }
    }
    Link link;
};

template <template <class> class P, class From, template <class> class Q, class To>
void couple_translated(devs::Coupled& group, P<From>& from, Q<To>& to, const Link& link) {
    group.couple(from, to, Carry<From, To>{link});
}

void populate(devs::Coupled& group, const std::vector<Blueprint>& components, const std::vector<Link>& links,
              Run& run) {
    for (const Blueprint& component : components) group.adopt(std::to_string(component.id), build(component, run));
    for (const Link& link : links) {
        if (link.translation == 0 && link.from_port == link.to_port) {
            group.couple(source(group, link), target(group, link));
            continue;
        }
        with_static_type(source(group, link), [&](auto& from) {
            with_static_type(target(group, link), [&](auto& to) { couple_translated(group, from, to, link); });
        });
    }
}

class Changing final : public WithPorts<devs::Dynamic> {
public:
    Changing(Blueprint plan, Run& run) : plan_{std::move(plan)}, run_{run} {}

    void restructure() override {
        if (changes_left_-- <= 0) return;
        const Change change = draw_change(plan_, changes_);
        for (const Link& link : change.cut) decouple(source(*this, link), target(*this, link));
        for (const Id id : change.removed) remove(*find(std::to_string(id)));
        populate(*this, change.added, change.joined, run_);
    }

private:
    Blueprint plan_;
    Run& run_;
    devs::Random changes_{plan_.id};
    int changes_left_ = max_changes;
};

void give_select(devs::Coupled& group, const Blueprint& plan) {
    if (plan.selection == Selection::list) {
        std::vector<std::string> names;
        names.reserve(plan.priority.size());
        for (const Id id : plan.priority) names.push_back(std::to_string(id));
        group.set_priority(names);
    } else if (plan.selection == Selection::function) {
        group.set_select([&group, chooser = Blueprint{plan.id}](std::span<const devs::Model* const> imminent) {
            std::vector<Id> ids;
            for (const devs::Model* model : imminent) ids.push_back(std::stoull(model->name()));
            return imminent[chooser.pick(ids, group.now())];
        });
    }
}

std::unique_ptr<devs::Model> build(const Blueprint& plan, Run& run) {
    if (plan.atomic) return std::make_unique<Actor>(plan, run);
    std::unique_ptr<devs::Coupled> group;
    if (plan.dynamic) {
        group = std::make_unique<Changing>(plan, run);
    } else {
        group = std::make_unique<WithPorts<devs::Coupled>>();
    }
    populate(*group, plan.components, plan.links, run);
    give_select(*group, plan);
    return group;
}

}  // namespace

Traces run_engine(const Scenario& scenario, bool keep_hierarchy, bool observe, Driving driving) {
    Run run;
    run.top = scenario.top.id;
    const std::unique_ptr<devs::Model> top = build(scenario.top, run);
    devs::Options options{.classic = scenario.top.shape.classic && scenario.top.selection == Selection::none,
                          .keep_hierarchy = keep_hierarchy};
    if (observe) options.observers.push_back(&run);
    devs::RootCoordinator root{*top, options};
    run.root = &root;
    root.on_output([&](const devs::Port& port, devs::Slot message) {
        run.traces.outputs.push_back(run.passage(root.stamp(), port, message));
    });

    const auto step_before = [&](devs::Time time) {
        while (driving == Driving::step_by_step && root.next_time() < time) root.step();
    };
    std::optional<devs::Time> previous;
    for (const Input& input : scenario.inputs) {
        if (std::exchange(previous, input.time) != input.time) {
            step_before(input.time);
            input.after_the_instant ? root.run_until(input.time) : root.run_before(input.time);
        }
        root.inject_value(
            *top->ports(devs::Direction::input)[input.port],
            input.port == 0 ? devs::Value::of(input.token) : devs::Value::of(std::make_unique<Token>(input.token)));
    }
    step_before(devs::never);
    root.run();
    return std::move(run.traces);
}

}  // namespace oracle
