#pragma once

#include <devs/coupled.hpp>

#include <map>

namespace devs {

/// A coupled model whose components and couplings can change between steps: in `restructure()`, or by calls from
/// whoever steps the run. `add` and `couple` work as they do before the run. A new component starts at the current
/// time.
class Dynamic : public Coupled {
public:
    Dynamic() : Coupled{Kind::dynamic} {}

    /// Runs after a step in which a model inside called `request_restructure()`, the innermost `Dynamic` first.
    virtual void restructure() {}

    /// Destroys the component, with its couplings.
    void remove(Model& component);
    void decouple(Port& from, Port& to);

private:
    friend Coupled;
    friend Model;
    friend RootCoordinator;
    friend detail::Assembly;

    void note_coupling(Port& from, Port& to);
    void close_gaps(Port& from);
    void gained(Model& component);
    void request();

    // For each receiver and sender, where the coupling stands among the sender's targets. The order of the
    // addresses only finds entries, and never shows in a result.
    std::map<std::pair<Port*, Port*>, std::uint32_t> positions_;
    std::map<const Port*, std::uint32_t> gaps_;
    std::vector<Model*> newcomers_;  // Added during the run, and not yet started.
    Time last_change_{};
    std::uint32_t changes_in_instant_ = 0;
    bool requested_ = false;
    bool unsettled_ = false;
};

}  // namespace devs
