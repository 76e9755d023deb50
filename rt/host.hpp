#pragma once

#include <devs/attachment.hpp>
#include <rt/job.hpp>

#include <memory>

namespace rt {

/// Where an activity runs in real time.
enum class Placement : std::uint8_t {
    pool,     ///< On a worker thread.
    in_line,  ///< On the executor's thread, after the instant that started it. Quick, but nothing else runs meanwhile.
    simulated,  ///< On the executor's thread, taking its declared duration as it does in virtual time.
};

/// Runs a model's activities: an executor does, and so does a replay. With no host, all of them are simulated.
class Host : public devs::Environment {
public:
    /// Has the last word on where an activity runs. Throws if it runs none.
    virtual Placement place(Placement wanted) const = 0;
    /// Runs the job, and then calls `ActivityBase::finish()` between two steps.
    virtual void launch(std::shared_ptr<Job> job, Placement placement) = 0;
    /// A run has started, or has had its one outcome.
    virtual void note(devs::Stamp stamp, const ActivityBase& activity, devs::ActivityEvent event) = 0;
};

}  // namespace rt
