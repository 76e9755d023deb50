#pragma once

#include <rt/activity.hpp>

namespace rt {

/// Is told what the outside world contributes to a run that an `Observer` cannot see, in order, on the executor's
/// thread. Each stamp is that of the step that the entry comes before or, for an expiry, belongs to.
class Journal {
public:
    virtual ~Journal() = default;

    /// The executor takes up a time, this late. It holds for every step until the next call.
    virtual void dispatched(devs::Stamp stamp, Duration lateness) = 0;
    /// Just before `activity.finish()`.
    virtual void finished(devs::Stamp stamp, const ActivityBase& activity) = 0;
    /// What this step sent on `port` was too old, and was not passed on.
    virtual void expired(devs::Stamp stamp, const devs::Port& port) = 0;

    /// The executor is about to wait, or has worked for a while: the time to write.
    virtual void flush() = 0;
};

}  // namespace rt
