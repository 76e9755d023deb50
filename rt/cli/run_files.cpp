#include <devs/error.hpp>
#include <devs/trace/trace_writer.hpp>
#include <rt/cli/run_files.hpp>
#include <rt/recording/recorder.hpp>

#include <fmt/format.h>

#include <filesystem>

namespace rt::cli {
namespace {

/// A `TraceWriter` whose file is written in the background.
class TraceFile final : private std::streambuf {
public:
    TraceFile(const RunArguments& arguments, const devs::Model& top, const devs::Registry& registry)
        : path_{arguments.trace}, writer_{stream_, registry, {arguments.trace_only, devs::trace_format_of(path_)}} {
        stream_.exceptions(std::ios::badbit);
        for (const std::string& warning : writer_.check(top)) warn(warning);
    }

    void open(devs::Options& options, WhenFull when_full) {
        out_.emplace(platform::OutputFile{path_, "the trace \"" + path_ + '"'}, when_full);
        options.observers.push_back(&writer_);
    }
    void flush() { writer_.flush(); }
    void hurry() { out_->hurry(); }
    void close() {
        // A stream that has failed has already thrown the cause.
        if (stream_) writer_.close();
        out_->close();
    }

private:
    std::streamsize xsputn(const char* text, std::streamsize size) override {
        if (!out_) return size;
        out_->text().append(text, static_cast<std::size_t>(size));
        out_->flush();
        return size;
    }

    std::string path_;
    std::optional<BackgroundWriter> out_;
    std::ostream stream_{this};
    devs::TraceWriter writer_;
};

// Two names of one device, such as a terminal or /dev/null, do each other no harm.
bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second) {
    std::error_code absent;
    if (exists(first, absent)) return is_regular_file(first, absent) && equivalent(first, second, absent);
    return weakly_canonical(absolute(first), absent) == weakly_canonical(absolute(second), absent) && !absent;
}

// An empty name, as an unset variable of the shell gives, would otherwise mean no file.
void add_file_option(Command& command, std::string name, std::string& path, std::string help) {
    command.add({std::move(name), "FILE", std::move(help) + "; - is standard output", [&path](const std::string& text) {
                     if (text.empty()) throw devs::Error{"the file's name is empty"};
                     path = text;
                 }});
}

}  // namespace

void add_set_option(Command& command, std::vector<std::string>& overrides) {
    command.option("--set", "PATH.PARAM=VALUE", overrides, "Overrides a component's parameter; may be repeated");
}

void add_trace_options(Command& command, RunArguments& arguments) {
    add_file_option(command, "--trace", arguments.trace, "Writes every transition and message: JSON Lines, or a .csv");
    command.option("--trace-only", "PATH", arguments.trace_only, "Traces only this component; may be repeated");
}

void add_run_options(Command& command, RunArguments& arguments) {
    add_set_option(command, arguments.overrides);
    command.option("--seed", "N", arguments.seed, "Seeds every random stream (default 0)");
    add_trace_options(command, arguments);
    add_file_option(command, "--record", arguments.record, "Writes all that is needed to replay the run");
}

void refuse_to_overwrite(std::string_view option, const std::string& path, const std::vector<std::string>& inputs) {
    if (path.empty() || path == "-") return;
    for (const std::string& input : inputs) {
        if (input.empty() || !is_same_file(path, input == "-" ? "/dev/stdin" : input)) continue;
        throw devs::ModelError{fmt::format("{} \"{}\" would overwrite a file that this call also uses", option, path)};
    }
}

struct RunFiles::State {
    /// `options` are those of an executor or of a root, and `run` is the latter.
    template <class Options>
    void open(Options& options, devs::Options& run, WhenFull when_full) {
        std::vector<std::string> in_use = file.sources();
        in_use.insert(in_use.end(), arguments.other_inputs.begin(), arguments.other_inputs.end());
        refuse_to_overwrite("--record", arguments.record, in_use);
        in_use.push_back(arguments.record);
        refuse_to_overwrite("--trace", arguments.trace, in_use);
        if (arguments.trace.empty() && !arguments.trace_only.empty())
            throw devs::ModelError{"--trace-only needs --trace"};
        if (arguments.trace == "-" && arguments.record == "-")
            throw devs::ModelError{"--trace and --record cannot both be standard output"};

        run.seed = arguments.seed;
        // Each is checked before either file is created.
        if (!arguments.trace.empty()) trace.emplace(arguments, model, file.registry());
        if (!arguments.record.empty()) {
            recorder.emplace(arguments.record, model, file.registry(), options,
                             RecordingHeader{file.name(), file.fingerprint(), arguments.overrides, arguments.notes});
        }
        if (trace) trace->open(run, when_full);
    }

    RunArguments arguments;
    devs::ModelFile file;
    devs::Model& model;
    std::optional<TraceFile> trace;
    std::optional<Recorder> recorder;
};

RunFiles::RunFiles(RunArguments arguments, devs::ModelFile file, devs::Model& model)
    : state_{new State{std::move(arguments), std::move(file), model}} {}

RunFiles::~RunFiles() = default;

void RunFiles::attach(devs::Options& options) { state_->open(options, options, WhenFull::wait); }

void RunFiles::attach(ExecutorOptions& options) {
    state_->open(options, options.run, WhenFull::fail);
    if (!state_->trace) return;
    options.on_idle = [this, earlier = std::move(options.on_idle)] {
        if (earlier) earlier();
        state_->trace->flush();
    };
}

void RunFiles::flush() {
    if (state_->trace) state_->trace->flush();
    if (state_->recorder) state_->recorder->flush();
}

void RunFiles::hurry() {
    if (state_->trace) state_->trace->hurry();
    if (state_->recorder) state_->recorder->hurry();
}

void RunFiles::during(const std::function<void()>& run) {
    run_and_finally(run, [this](const std::exception_ptr& error) { close(error); });
}

void RunFiles::close(const std::exception_ptr& error) {
    run_and_finally(
        [&] {
            if (state_->recorder) state_->recorder->close(error);
        },
        [&](const std::exception_ptr&) {
            if (state_->trace) state_->trace->close();
        });
}

}  // namespace rt::cli
