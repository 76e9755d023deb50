#include <devs/coupled.hpp>
#include <devs/engine/run_state.hpp>
#include <devs/error.hpp>
#include <devs/observer.hpp>

#include <fmt/format.h>

#include <exception>

namespace devs::detail {
namespace {

RunError run_error(const Model& model, Time now, std::string_view cause) {
    return RunError{fmt::format("{} at {} s: {}", model.label(), format_seconds(now), cause)};
}

}  // namespace

RunState::RunState(Model& model, Options chosen)
    : now{chosen.start},
      classic{chosen.classic || (model.as_coupled() && model.as_coupled()->has_select())},
      observed{!chosen.observers.empty()},
      options{std::move(chosen)},
      top{&model} {}

void RunState::queue_input(Port& port, Value&& message) {
    if (!message || message.type() != port.type()) {
        throw ModelError{fmt::format("input \"{}\" carries {}, and was given {}", port.path(), port.type().name(),
                                     message ? message.type().name() : "nothing")};
    }
    eventful = true;
    inputs.push_back({&port, std::move(message)});
}

void RunState::enter(const Atomic* model) const {
    for (Observer* observer : options.observers) observer->entered(model);
}

void RunState::fail(const Model& model, std::string_view cause) {
    phase = Phase::failed;
    throw run_error(model, now, cause);
}

void RunState::fail_with_current(const Model& model, const std::string& context) {
    if (std::exchange(phase, Phase::failed) == Phase::failed) throw;
    try {
        throw;
    } catch (const std::exception& error) {
        std::throw_with_nested(run_error(model, now, context + error.what()));
    } catch (...) {
        std::throw_with_nested(run_error(model, now, context + "it threw something that is not a std::exception"));
    }
}

}  // namespace devs::detail
