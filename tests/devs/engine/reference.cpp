// The abstract simulator as the textbook gives it: a tree that is searched whole in every step, with no event list,
// no merging and no resolved routes. It is slow, and short enough to be checked by eye.
#include "automaton.hpp"

#include <algorithm>
#include <list>

namespace oracle {
namespace {

using devs::Duration;
using devs::never;
using devs::Time;
using devs::Transition;

struct Node {
    Node(const Blueprint& blueprint, Node* above) : plan{blueprint}, parent{above}, automaton{blueprint} {
        for (const Blueprint& component : plan.components) children.emplace_back(component, this);
    }

    Time next() const {
        Time earliest = tn;
        for (const Node& child : children) earliest = std::min(earliest, child.next());
        return earliest;
    }
    Node& child(Id id) {
        return *std::find_if(children.begin(), children.end(), [&](const Node& node) { return node.plan.id == id; });
    }

    Blueprint plan;
    Node* parent;
    std::list<Node> children;

    Automaton automaton;
    Time tl{};
    Time tn = never;
    Bags bags;

    devs::Random changes{plan.id};
    int changes_left = max_changes;
    bool asked_to_change = false;
};

class Reference {
public:
    explicit Reference(const Blueprint& top) : top_{top, nullptr} { initialise(top_); }

    Traces run(const std::vector<Input>& inputs) {
        for (const Input& input : inputs) {
            if (waiting_.empty() || input.time > stamp_.time) {
                while (next() < input.time || (input.after_the_instant && next() == input.time)) step();
                move_clock(input.time);
            }
            waiting_.push_back(input);
        }
        while (next() != never) step();
        return std::move(traces_);
    }

private:
    struct Delivery {
        Node* receiver;
        int port;
        Token token;
    };

    Time next() const { return waiting_.empty() ? top_.next() : stamp_.time; }
    void move_clock(Time time) {
        if (time > stamp_.time) stamp_ = {time, 0};
    }

    void step() {
        move_clock(next());
        const std::vector<Input> inputs = std::exchange(waiting_, {});
        for (const Input& input : inputs) receive(top_, input.port, input.token);
        if (top_.plan.shape.classic) {
            classic_step(!inputs.empty());
        } else {
            parallel_step();
        }
        deliveries_.clear();
        for (int depth = top_.plan.shape.depth; depth >= 0; --depth) restructure(top_, depth);
        ++stamp_.step;
    }

    void classic_step(bool has_input) {
        if (!has_input) {
            Node& chosen = select(top_);
            send_output(chosen);
            transition(chosen, Transition::internal);
        }
        for (const Delivery& delivery : deliveries_) {
            delivery.receiver->bags[delivery.port].push_back(delivery.token);
            transition(*delivery.receiver, Transition::external);
        }
    }

    void parallel_step() {
        for_each_atomic(top_, [&](Node& node) {
            if (node.tn == stamp_.time) send_output(node);
        });
        for (const Delivery& delivery : deliveries_) delivery.receiver->bags[delivery.port].push_back(delivery.token);
        for_each_atomic(top_, [&](Node& node) {
            const bool receiving = !node.bags[0].empty() || !node.bags[1].empty();
            if (node.tn == stamp_.time) {
                transition(node, receiving ? Transition::confluent : Transition::internal);
            } else if (receiving) {
                transition(node, Transition::external);
            }
        });
    }

    Node& select(Node& node) {
        if (node.plan.atomic) return node;
        std::vector<Id> imminent;
        for (const Node& child : node.children) {
            if (child.next() == stamp_.time) imminent.push_back(child.plan.id);
        }
        if (node.plan.selection == Selection::function) {
            return select(node.child(imminent[node.plan.pick(imminent, stamp_.time)]));
        }
        for (const Id listed : node.plan.priority) {
            if (std::count(imminent.begin(), imminent.end(), listed) > 0) return select(node.child(listed));
        }
        return select(node.child(imminent.front()));
    }

    void send_output(Node& node) {
        for (const auto& message : node.automaton.output()) emit(node, message.first, message.second);
    }

    // (y, t)
    void emit(Node& node, int port, Token token) {
        const Event event{stamp_, node.plan.id, Event::at_output, port, token};
        traces_.observed.push_back(event);
        if (node.parent) return follow_links(*node.parent, node.plan.id, port, token);
        traces_.outputs.push_back(event);
    }

    // (x, t)
    void receive(Node& node, int port, Token token) {
        if (!node.plan.atomic || !node.parent) {
            traces_.observed.push_back({stamp_, node.plan.id, Event::at_input, port, token});
        }
        if (node.plan.atomic) return deliveries_.push_back({&node, port, token});
        follow_links(node, self, port, token);
    }

    void follow_links(Node& coupled, Id from, int port, Token token) {
        for (const Link& link : coupled.plan.links) {
            if (link.from != from || link.from_port != port) continue;
            const std::optional<Token> carried = link.carry(token);
            if (carried && link.to == self) emit(coupled, link.to_port, *carried);
            if (carried && link.to != self) receive(coupled.child(link.to), link.to_port, *carried);
        }
    }

    void transition(Node& node, Transition kind) {
        const Duration elapsed = stamp_.time - node.tl;
        const Bags bags = std::exchange(node.bags, {});
        if (kind == Transition::confluent && !node.automaton.has_own_confluent()) {
            apply(node, Transition::internal, {}, {});
            apply(node, Transition::external, {}, bags);
        } else {
            apply(node, kind, kind == Transition::external ? elapsed : Duration{}, bags);
        }
        traces_.observed.push_back({stamp_, node.plan.id, Event::Kind(kind), elapsed.count(), node.automaton.state()});
    }

    void apply(Node& node, Transition kind, Duration elapsed, const Bags& bags) {
        const Automaton::Lifetime lifetime = node.automaton.transition(kind, stamp_.time, elapsed, bags);
        node.tl = stamp_.time;
        if (lifetime) node.tn = *lifetime == devs::infinity ? never : node.tl + *lifetime;
        if (kind == Transition::initial) return;
        traces_.transitions.push_back(
            {stamp_, node.plan.id, Event::Kind(kind), elapsed.count(), node.automaton.state()});
        if (!node.automaton.wants_change()) return;
        Node* around = node.parent;
        while (!around->plan.dynamic) around = around->parent;
        around->asked_to_change = true;
    }

    // (i, t)
    void initialise(Node& top) {
        for_each_atomic(top, [&](Node& node) {
            node.tl = stamp_.time;
            transition(node, Transition::initial);
        });
    }

    void restructure(Node& node, int levels_down) {
        if (levels_down > 0) {
            for (Node& child : node.children) restructure(child, levels_down - 1);
            return;
        }
        if (!std::exchange(node.asked_to_change, false) || node.changes_left-- <= 0) return;
        const Change change = draw_change(node.plan, node.changes);
        for (const Id id : change.removed) {
            traces_.observed.push_back({stamp_, id, Event::removed, 0, 0});
            node.children.remove_if([&](const Node& child) { return child.plan.id == id; });
        }
        for (const Blueprint& added : change.added) initialise(node.children.emplace_back(added, &node));
    }

    template <class Visit>
    static void for_each_atomic(Node& node, const Visit& visit) {
        if (node.plan.atomic) visit(node);
        for (Node& child : node.children) for_each_atomic(child, visit);
    }

    Node top_;
    devs::Stamp stamp_;
    std::vector<Input> waiting_;
    std::vector<Delivery> deliveries_;
    Traces traces_;
};

}  // namespace

Traces run_reference(const Scenario& scenario) { return Reference{scenario.top}.run(scenario.inputs); }

}  // namespace oracle
