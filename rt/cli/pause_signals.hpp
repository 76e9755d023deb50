#pragma once

#include <rt/executor.hpp>

namespace rt::cli {

/// Has SIGUSR1 pause the executor's run and SIGUSR2 resume it. Call it before the run starts.
void pause_on_signals(Executor& executor);

}  // namespace rt::cli
