#include <devs/error.hpp>
#include <rt/platform/thread.hpp>

#include <fmt/format.h>
#include <pthread.h>
#include <sched.h>

#include <cerrno>

namespace rt::platform {

struct ThreadSettings::Saved {
    cpu_set_t cpus;
    int policy;
    sched_param parameters;
};

ThreadSettings::ThreadSettings() {
    auto saved = std::make_shared<Saved>();
    pthread_getaffinity_np(pthread_self(), sizeof(saved->cpus), &saved->cpus);
    pthread_getschedparam(pthread_self(), &saved->policy, &saved->parameters);
    saved_ = std::move(saved);
}

void ThreadSettings::apply() const noexcept {
    pthread_setaffinity_np(pthread_self(), sizeof(saved_->cpus), &saved_->cpus);
    pthread_setschedparam(pthread_self(), saved_->policy, &saved_->parameters);
}

void pin_to_cpu(int cpu) {
    cpu_set_t cpus;
    CPU_ZERO(&cpus);
    if (cpu >= 0 && cpu < CPU_SETSIZE) CPU_SET(cpu, &cpus);
    if (pthread_setaffinity_np(pthread_self(), sizeof(cpus), &cpus) != 0) {
        throw devs::RunError{
            fmt::format("cannot pin the executor to core {}: this process has no such core (they count from 0)", cpu)};
    }
}

void set_realtime_priority(int priority) {
    const sched_param parameters{.sched_priority = priority};
    if (const int error = pthread_setschedparam(pthread_self(), SCHED_FIFO, &parameters); error != 0) {
        throw devs::RunError{fmt::format(
            "cannot give the executor real-time priority {}: {}", priority,
            error == EPERM ? "the system refuses; it takes CAP_SYS_NICE, or an rtprio limit (ulimit -r) that high"
                           : "a priority is from 1 to 99")};
    }
}

}  // namespace rt::platform
