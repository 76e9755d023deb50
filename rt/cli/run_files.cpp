#include <devs/error.hpp>
#include <rt/cli/run_files.hpp>

namespace rt::cli {

void add_set_option(Command& command, std::vector<std::string>& overrides) {
    command.option("--set", "PATH.PARAM=VALUE", overrides, "Overrides a component's parameter; may be repeated");
}

void add_trace_options(Command& command, RunArguments& arguments) {
    command.option("--trace", "FILE", arguments.trace, "Writes every transition and message: JSON Lines, or a .csv");
    command.option("--trace-only", "PATH", arguments.trace_only, "Traces only this component; may be repeated");
}

void add_run_options(Command& command, RunArguments& arguments) {
    add_set_option(command, arguments.overrides);
    command.option("--seed", "N", arguments.seed, "Seeds every random stream (default 0)");
    add_trace_options(command, arguments);
    command.option("--record", "FILE", arguments.record, "Writes all that is needed to replay the run");
}

struct RunFiles::State {
    RunArguments arguments;
    devs::ModelFile file;
    devs::Model& model;
};

RunFiles::RunFiles(RunArguments arguments, devs::ModelFile file, devs::Model& model)
    : state_{new State{std::move(arguments), std::move(file), model}} {}

RunFiles::~RunFiles() = default;

void RunFiles::attach(devs::Options& options) {
    if (!state_->arguments.trace.empty() || !state_->arguments.record.empty())
        throw devs::ModelError{"--trace and --record are not available yet"};
    options.seed = state_->arguments.seed;
}

void RunFiles::attach(ExecutorOptions& options) { attach(options.run); }

void RunFiles::during(const std::function<void()>& run) {
    run();
    close();
}

void RunFiles::close(const std::exception_ptr& /*error*/) {}

}  // namespace rt::cli
