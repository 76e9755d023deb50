#pragma once

#include <bench/workload.hpp>
#include <devs/root_coordinator.hpp>

#include <array>
#include <charconv>

namespace bench {

/// What the models of one run did, counted by the models themselves.
struct Tally {
    std::int64_t internal = 0;
    std::int64_t received = 0;
};

/// A run in virtual time.
struct Experiment {
    std::int64_t atomic_models = 0;
    std::function<void(devs::Coupled& top, Tally&)> build;
    /// Runs the model, and returns the counts that the run must have reached.
    std::function<Tally(devs::RootCoordinator&, const Tally&)> run;
};

/// Past this many models or couplings a workload is refused, as it would take gigabytes.
inline constexpr std::int64_t most_models = 20'000'000;
inline constexpr std::int64_t most_transitions = 1'000'000'000'000;
inline constexpr std::int64_t most_payload_bytes = 16 << 20;
void check_size(std::int64_t count, std::string_view what);

/// Builds and runs it several times, verifies each run's counts and gives the median times.
Row measure_experiment(const Experiment& experiment, const Settings& settings);

/// A model's one input and one output.
template <class T>
struct Ends {
    devs::In<T>* in;
    devs::Out<T>* out;
};

/// Adds an `M` to `parent`, inside `depth` coupled models.
template <class T, class M, class... Args>
Ends<T> add_wrapped(devs::Coupled& parent, std::string name, std::int64_t depth, Args&&... args) {
    if (depth == 0) {
        M& model = parent.add<M>(std::move(name), std::forward<Args>(args)...);
        return {&model.in, &model.out};
    }
    auto& wrapper = parent.add<devs::Coupled>(std::move(name));
    const Ends<T> outer{&wrapper.add_input<T>("in"), &wrapper.add_output<T>("out")};
    const Ends<T> inner = add_wrapped<T, M>(wrapper, "inner", depth - 1, std::forward<Args>(args)...);
    wrapper.couple(*outer.in, *inner.in);
    wrapper.couple(*inner.out, *outer.out);
    return outer;
}

inline std::string numbered(std::string_view stem, std::int64_t number) {
    std::array<char, 64> name;
    char* const digits = name.data() + stem.copy(name.data(), name.size() / 2);
    return {name.data(), std::to_chars(digits, name.data() + name.size(), number).ptr};
}

}  // namespace bench
