#pragma once

#include <memory>

namespace rt::platform {

/// A thread's cores and scheduling policy, as they were when this was made.
class ThreadSettings {
public:
    ThreadSettings();
    /// Gives them to the calling thread.
    void apply() const noexcept;

private:
    struct Saved;
    std::shared_ptr<const Saved> saved_;
};

// These act on the calling thread, and throw a `devs::RunError` that says what to do if the system refuses.
void pin_to_cpu(int cpu);
void set_realtime_priority(int priority);

}  // namespace rt::platform
