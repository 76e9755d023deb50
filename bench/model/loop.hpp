#pragma once

// Runs a user's model in a control loop: input at a fixed rate on one port, and answers on another.

#include <bench/model/ledger.hpp>
#include <bench/realtime/trial.hpp>
#include <devs/model_file.hpp>

namespace bench {

struct ScriptLine {
    std::string port;
    const devs::MessageForm* form;
    devs::Value message;
};

struct Loop {
    devs::ModelFile file;
    rt::ExecutorOptions options;
    std::string from;
    std::string to;
    /// Sent round and round. Only the lines for `from` are paced and timed; any other goes just ahead of the next.
    std::vector<ScriptLine> script;
    Duration period;
    Terms terms;
};

/// Runs a new instance of the model against the wall clock, and times `inputs` inputs after a few that warm it up.
/// It ends when all are answered or, at the latest, a second or ten deadlines after the last was due.
Findings run_loop(const Loop& loop, std::int64_t inputs, bool profiled);

}  // namespace bench
