#pragma once

#include <devs/engine/coordinator.hpp>

namespace devs::detail {

/// Brings models into a run and takes them out: it builds the tree of processors, merging the coupled models that
/// only group, and resolves each port's couplings into routes.
class Assembly {
public:
    explicit Assembly(RunState& run) : run_{run} {}

    /// Puts the model, or the parts that it is merged into, under `coordinator`. They are not yet initialised.
    void install(Model& model, Coordinator& coordinator);
    /// Takes a component of a `Dynamic` model out of the run.
    void withdraw(Model& component);
    /// Cuts the ties between the run and a model, with all that is in it.
    void release(Model& model) noexcept;

private:
    void attach(Model& model, Coordinator& coordinator, const Random& stream, std::size_t depth);
    void attach_components(Coupled& coupled, Coordinator& coordinator, const Random& stream, std::size_t depth);
    bool needs_coordinator(const Coupled& coupled) const;
    void assign_roles(Model& model);
    void refuse_twin_ports(const Model& model);
    void resolve_all(Model& model, Coordinator& coordinator);
    void resolve(Port& port, Coordinator& scope);
    static bool is_merged(const Port& port);
    bool skips(const Port& port) const;
    static void refuse_duplicates(const Port& from);

    RunState& run_;
    std::vector<Port*> scratch_;
};

}  // namespace devs::detail
