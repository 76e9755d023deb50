#pragma once

#include <string>

namespace rt::platform {

/// While one lives, the first SIGINT or SIGTERM is only noted, for a run in virtual time to end in order. The second
/// ends the process. An executor has `stop_on_signals` for this.
class StopSignals {
public:
    StopSignals();
    StopSignals(const StopSignals&) = delete;
    ~StopSignals();

    /// The signal that has come, or 0. Safe on any thread.
    static int received();
    /// Becomes readable when one comes.
    static int descriptor();
};

/// Such as "SIGINT".
std::string signal_name(int signal);

}  // namespace rt::platform
