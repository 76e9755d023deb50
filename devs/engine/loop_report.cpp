#include <devs/atomic.hpp>
#include <devs/coupled.hpp>
#include <devs/engine/loop_report.hpp>
#include <devs/engine/run_state.hpp>

#include <fmt/format.h>

#include <unordered_map>

namespace devs::detail {
namespace {

/// The graph of the models that are busy in this instant, and of the coupled models' ports between them.
class BusyGraph {
public:
    BusyGraph(const Model& top, Time now) : now_{now} {
        collect(top);
        std::uint32_t most = 0;
        for (const Atomic* model : busy_) most = std::max(most, model->simulator().transitions_in_instant());
        // Every model of a loop moves in each round, if not always as often as the busiest.
        constexpr std::uint32_t share = 64;
        std::erase_if(busy_,
                      [&](const Atomic* model) { return model->simulator().transitions_in_instant() < most / share; });
        for (const Atomic* model : busy_) nodes_[model];
        for (const Coupling& coupling : couplings_) connect(coupling);
    }

    /// The models on cycles or, failing those, the ones that keep themselves going.
    std::vector<const Atomic*> culprits() {
        std::vector<const Atomic*> sources = busy_;
        peel(&Node::successors, &Node::predecessors, /*ports_only=*/true);
        std::erase_if(sources, [&](const Atomic* model) {
            return nodes_[model].waiting != 0 || model->simulator().transitions_in_instant() < 2;
        });
        peel(&Node::successors, &Node::predecessors, false);
        peel(&Node::predecessors, &Node::successors, false);
        std::erase_if(busy_, [&](const Atomic* model) { return nodes_[model].peeled; });
        return busy_.empty() ? sources : busy_;
    }

private:
    struct Node {
        std::vector<Node*> successors;
        std::vector<Node*> predecessors;
        std::size_t waiting = 0;
        bool is_port = false;
        bool peeled = false;
    };
    using Edges = std::vector<Node*> Node::*;

    void collect(const Model& model) {
        if (const Coupled* coupled = model.as_coupled()) {
            for (const Coupling& coupling : coupled->couplings()) couplings_.push_back(coupling);
            for (const Model* component : coupled->components()) collect(*component);
        } else if (model.as_atomic()->simulator().last_time() == now_) {
            busy_.push_back(model.as_atomic());
        }
    }

    Node* node_of(const Port& port) {
        if (port.owner().as_coupled()) {
            nodes_[&port].is_port = true;
            return &nodes_[&port];
        }
        const auto found = nodes_.find(port.owner().as_atomic());
        return found == nodes_.end() ? nullptr : &found->second;
    }

    void connect(const Coupling& coupling) {
        Node* from = node_of(*coupling.from);
        Node* to = node_of(*coupling.to);
        if (!from || !to) return;
        from->successors.push_back(to);
        to->predecessors.push_back(from);
    }

    /// Takes away nodes that have no `inward` edge left, until there are none.
    void peel(Edges outward, Edges inward, bool ports_only) {
        std::vector<Node*> loose;
        for (auto& [key, node] : nodes_) {
            node.waiting =
                std::count_if((node.*inward).begin(), (node.*inward).end(), [](Node* n) { return !n->peeled; });
            if (node.waiting == 0) loose.push_back(&node);
        }
        while (!loose.empty()) {
            Node* node = loose.back();
            loose.pop_back();
            if ((ports_only && !node->is_port) || std::exchange(node->peeled, true)) continue;
            for (Node* neighbour : node->*outward) {
                if (--neighbour->waiting == 0) loose.push_back(neighbour);
            }
        }
    }

    Time now_;
    std::vector<const Atomic*> busy_;
    std::vector<Coupling> couplings_;
    std::unordered_map<const void*, Node> nodes_;
};

[[noreturn]] void fail_with_loop(RunState& run, const Model& model, const std::string& limit) {
    const std::vector<const Atomic*> culprits = BusyGraph{*run.top, run.now}.culprits();
    if (culprits.empty()) run.fail(model, limit);
    constexpr std::size_t shown = 12;
    std::string names;
    for (std::size_t index = 0; index < std::min(shown, culprits.size()); ++index) {
        names += (index == 0 ? "" : ", ") + culprits[index]->label();
    }
    if (culprits.size() > shown) names += fmt::format(" and {} more", culprits.size() - shown);
    run.fail(model, fmt::format("{}: time cannot advance, because of a zero-time loop through {}", limit, names));
}

}  // namespace

void fail_with_too_many_transitions(RunState& run, const Atomic& model) {
    fail_with_loop(run, model,
                   fmt::format("more than {} transitions in one instant", run.options.max_transitions_in_instant));
}

void count_large_bag(RunState& run, const Atomic& model, std::uint32_t size) {
    if (std::exchange(run.bulk_time, run.now) != run.now) run.bulk_messages = 0;
    const std::uint64_t limit = run.options.max_bulk_messages_in_instant;
    if ((run.bulk_messages += size) <= limit) return;
    fail_with_loop(run, model, fmt::format("more than {} messages in large bags in one instant", limit));
}

void fail_with_too_many_messages(RunState& run, const Port& port) {
    fail_with_loop(run, port.owner(),
                   fmt::format("port \"{}\" brought one step to more than {} messages", port.name(),
                               run.options.max_messages_in_step));
}

}  // namespace devs::detail
